import { breathe } from '../../base/breathe';
import { InputError } from '../../base/errors';
import type { Document, Languages } from '../../corpus/documents';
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

/** Gives a reader of stored corpora that reports its way through `pairs` pairs in all, and can be cancelled. */
export function pacedReader(
  library: Library,
  pairs: number,
  ...watch: Watch
): (corpus: CorpusRecord) => AsyncIterable<Document> {
  const pace = pacer(...watch);
  let read = 0;
  return ({ id }) => ({
    async *[Symbol.asyncIterator]() {
      for await (const document of readDocuments(library, id)) {
        await pace((read += document.pairs.length) / pairs);
        yield document;
      }
    },
  });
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
