import { InputError } from '../base/errors';
import type { Document, Languages } from '../corpus/documents';
import type { Library } from '../study/library';
import { readDocuments, type DataCard } from '../study/stored-data';

const BUSY_MILLISECONDS = 100;

/** Gives a function to await often in long work. Now and then it reports, and lets a cancellation arrive. */
export function pacer(
  signal?: AbortSignal,
  onProgress?: (fraction: number) => void,
): (fraction?: number) => Promise<void> {
  let rested = performance.now();
  return async (fraction) => {
    if (performance.now() - rested > BUSY_MILLISECONDS) {
      if (fraction !== undefined) onProgress?.(fraction);
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
    signal?.throwIfAborted();
  };
}

/** A stored corpus that can be read any number of times, until `signal` aborts. */
export function pacedDocuments(
  library: Library,
  corpusId: string,
  signal?: AbortSignal,
): AsyncIterable<Document> {
  const pace = pacer(signal);
  return {
    async *[Symbol.asyncIterator]() {
      for await (const document of readDocuments(library, corpusId)) {
        await pace();
        yield document;
      }
    },
  };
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
