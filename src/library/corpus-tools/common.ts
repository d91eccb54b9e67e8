import { breathe } from '../../base/breathe';
import { sum } from '../../base/collections';
import { InputError } from '../../base/errors';
import type { Languages } from '../../corpus/documents';
import type { Corpus } from '../../corpus/steps';
import type { Library } from '../library';
import type { CorpusRecord } from '../records';
import { readDocuments, type DataCard } from '../stored/data';

/** The last two arguments of long work. `onProgress` gets the share that is done. */
export type Watch = [onProgress?: (fraction: number) => void, signal?: AbortSignal];

const REPORT_MILLISECONDS = 100;

/** Gives a function to await often in long work. Now and then it reports, and lets a cancellation arrive. */
export function pacer(...[onProgress, signal]: Watch): (fraction: number) => Promise<void> {
  let reported = performance.now();
  return async (fraction) => {
    if (performance.now() - reported > REPORT_MILLISECONDS) {
      onProgress?.(Math.min(1, fraction));
      await breathe();
      reported = performance.now();
    }
    signal?.throwIfAborted();
  };
}

export type StoredCorpus = Corpus & Pick<CorpusRecord, 'synthetic'>;

/** Stored corpora whose reading can be cancelled, and reports its way through `passes` readings of them all. */
export async function openCorpora(
  library: Library,
  ids: readonly string[],
  passes: number,
  ...watch: Watch
): Promise<StoredCorpus[]> {
  const records = await Promise.all(ids.map((id) => library.get('corpora', id)));
  const total = passes * sum(records.map(({ pairs }) => pairs));
  const pace = pacer(...watch);
  let read = 0;
  return records.map(({ id, name, languages, synthetic, history, splits }) => ({
    ...{ name, languages, synthetic, history, isSplit: splits !== undefined },
    content: {
      async *[Symbol.asyncIterator]() {
        for await (const document of readDocuments(library, id)) {
          await pace((read += document.pairs.length) / total);
          yield document;
        }
      },
    },
  }));
}

export function checkedName(typed: string): string {
  if (typed.trim() === '') throw new InputError('Give it a name first.');
  return typed.trim();
}

/** The card of data made from `parent` by these further steps. */
export function derivedCard(parent: DataCard, name: string, ...steps: string[]): DataCard {
  const { languages, synthetic, history } = parent;
  return { name: checkedName(name), languages, synthetic, history: [...history, ...steps] };
}

export function languagesOf({ name, languages }: Pick<DataCard, 'name' | 'languages'>): Languages {
  if (!languages)
    throw new InputError(`The languages of “${name}” are not known. Import it again, and give them.`);
  return languages;
}
