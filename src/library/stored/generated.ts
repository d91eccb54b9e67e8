import { fingerprintOf } from '../../base/hash';
import { generateCorpus } from '../../corpus/generated/generate';
import type { Library } from '../library';
import type { CorpusRecord, SetRecord } from '../records';
import { saveCorpus, saveSet } from './data';

/** Generates a corpus and its sets into the library. Their ids come from their content, so none is stored twice. */
export async function storeGenerated(
  library: Library,
  generator: string,
  options: Record<string, unknown>,
): Promise<{ corpus: CorpusRecord; sets: SetRecord[] }> {
  const { name, languages, description, documents, sets } = generateCorpus(generator, options);
  const card = { languages, synthetic: true, history: [description] };
  const id = fingerprintOf(documents);
  const corpus =
    (await library.find('corpora', id)) ?? (await saveCorpus(library, { ...card, id, name }, documents));
  const records: SetRecord[] = [];
  for (const set of sets) {
    const setId = fingerprintOf(set);
    records.push(
      (await library.find('sets', setId)) ?? (await saveSet(library, { ...card, id: setId }, set)),
    );
  }
  return { corpus, sets: records };
}
