import { InputError } from '../base/errors';
import type { Document, Languages } from './documents';

export interface MergePart {
  /** The domain of those of its documents that have none. */
  name: string;
  languages?: Languages;
  isSplit: boolean;
  content: AsyncIterable<Document>;
}

/** Gives the languages that the parts share. */
export function checkMergeable(parts: readonly MergePart[]): Languages | undefined {
  if (parts.length < 2) throw new InputError('Merging needs at least two corpora.');
  const known = parts.flatMap(({ languages }) => languages ?? []);
  const pairs = new Set(known.map(({ source, target }) => `${source}-${target}`));
  if (pairs.size > 1)
    throw new InputError(`Corpora in different languages cannot be merged: ${[...pairs].join(', ')}.`);
  return known[0];
}

/** For the merged corpus's card. */
export function describeMerge(parts: readonly { name: string; history: readonly string[] }[]): string[] {
  return [
    ...parts.flatMap(({ name, history }) => history.map((step) => `${name}: ${step}`)),
    `Merged: ${parts.map(({ name }) => `“${name}”`).join(', ')}.`,
  ];
}

async function* concatenate(parts: readonly MergePart[]): AsyncGenerator<Document> {
  const anySplit = parts.some((part) => part.isSplit);
  const names = new Set<string>();
  for (const part of parts) {
    let prefix = part.name;
    for (let copy = 2; names.has(prefix); copy++) prefix = `${part.name} ${copy}`;
    names.add(prefix);
    for await (const document of part.content)
      yield {
        ...document,
        id: `${prefix}/${document.id}`,
        domain: document.domain ?? prefix,
        ...(anySplit && { split: document.split ?? 'train' }),
      };
  }
}

/** One corpus after another, each keeping its splits. Beside a split corpus, one that is not split trains. */
export function mergeCorpora(parts: readonly MergePart[]): AsyncIterable<Document> {
  return { [Symbol.asyncIterator]: () => concatenate(parts) };
}
