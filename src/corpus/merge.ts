import type { Stream } from '../base/collections';
import type { Document } from './documents';

export interface MergePart {
  /** The domain of those of its documents that have none. */
  name: string;
  isSplit: boolean;
  documents: Stream<Document>;
}

/** One corpus after another, each keeping its splits. Beside a split corpus, one that is not split trains. */
export async function* mergeCorpora(parts: readonly MergePart[]): AsyncGenerator<Document> {
  const anySplit = parts.some((part) => part.isSplit);
  const names = new Set<string>();
  for (const part of parts) {
    let prefix = part.name;
    for (let copy = 2; names.has(prefix); copy++) prefix = `${part.name} ${copy}`;
    names.add(prefix);
    for await (const document of part.documents)
      yield {
        ...document,
        id: `${prefix}/${document.id}`,
        domain: document.domain ?? part.name,
        ...(anySplit && { split: document.split ?? 'train' }),
      };
  }
}
