/** Chosen files into the library: all that they hold, or nothing. */
import { newId } from '../../base/hash';
import type { Document } from '../../corpus/documents';
import { detectKind } from '../../formats/detect-kind';
import { baseName } from '../../formats/input-file';
import { readContrastiveSets } from '../../formats/read-contrastive';
import { readCorpus, type ReadCorpus } from '../../formats/read-corpus';
import type { Understanding } from '../../formats/reading';
import { listed } from '../../formats/wording';
import type { Library } from '../library';
import type { Collection, CorpusRecord, EvaluationRecord } from '../records';
import { saveCorpus, saveSet } from '../stored/data';
import { saveSystem } from '../stored/outputs';
import {
  inputFiles,
  type ImportChoices,
  type Imported,
  type ImportProgress,
  type ImportRequest,
} from './files';

const PAIRS_PER_REPORT = 10_000;

function origin({ files, format }: Understanding): string {
  return `Imported from ${listed(files.map(baseName), 4)} (${format}).`;
}

/** The records stored so far, to be removed again if a later one fails. */
type Stored = [Collection, string][];

async function saveSystems(
  library: Library,
  corpus: ReadCorpus,
  { id, name }: CorpusRecord,
  stored: Stored,
): Promise<string> {
  let evaluation: EvaluationRecord = {
    id: newId(),
    name,
    createdAt: Date.now(),
    corpusId: id,
    setIds: [],
    systems: [],
  };
  stored.push(['evaluations', evaluation.id]);
  for (const { name, translations } of await corpus.readSystems()) {
    const system = {
      id: newId(),
      name,
      origin: { kind: 'files' as const, files: corpus.files.map(baseName) },
    };
    evaluation = await saveSystem(library, evaluation, system, { corpus: { translations }, sets: {} });
  }
  return evaluation.id;
}

export async function importFiles(
  library: Library,
  request: ImportRequest & ImportChoices,
  onProgress?: (progress: ImportProgress) => void,
  signal?: AbortSignal,
): Promise<Imported> {
  const size = request.files.reduce((total, { blob }) => total + blob.size, 0);
  let bytes = 0;
  const files = inputFiles(request.files, signal, (count) => (bytes += count));
  const chosenName = request.name?.trim();
  const stored: Stored = [];

  async function importCorpus(): Promise<Imported> {
    const corpus = await readCorpus(files, request.options);
    const history = [origin(corpus)];
    async function* documents(): AsyncGenerator<Document> {
      let [pairs, reported] = [0, 0];
      bytes = 0;
      for await (const document of corpus.documents) {
        yield document;
        if ((pairs += document.pairs.length) < reported + PAIRS_PER_REPORT) continue;
        onProgress?.({ fraction: Math.min(1, bytes / size), pairs: (reported = pairs) });
      }
      history.push(...corpus.notes);
    }
    const card = { name: chosenName || corpus.name, languages: corpus.languages, synthetic: false, history };
    const record = await saveCorpus(library, card, documents());
    stored.push(['corpora', record.id]);
    // An evaluation covers only the test split of a corpus that has one, and the systems translated all of it.
    const hasSystems = corpus.systemNames.length > 0 && !record.splits;
    return {
      corpusId: record.id,
      setIds: [],
      evaluationId: hasSystems ? await saveSystems(library, corpus, record, stored) : undefined,
    };
  }

  async function importSets(): Promise<Imported> {
    const sets = await readContrastiveSets(files, request.options);
    for (const set of sets.filter((_, at) => !request.skippedSets?.includes(at))) {
      const card = { languages: set.languages, synthetic: false, history: [origin(set), ...set.notes] };
      const record = await saveSet(library, card, {
        ...set,
        name: (sets.length === 1 && chosenName) || set.name,
      });
      stored.push(['sets', record.id]);
    }
    return { setIds: stored.map(([, id]) => id) };
  }

  try {
    const imported = await ((request.kind ?? (await detectKind(files))) === 'corpus'
      ? importCorpus()
      : importSets());
    signal?.throwIfAborted();
    return imported;
  } catch (error) {
    for (const [collection, id] of stored.reverse()) await library.storage.remove(collection, id);
    throw error;
  }
}
