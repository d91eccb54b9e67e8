import type { Document, SentencePair } from './documents';

/** Runs of one document's pairs as documents of their own, numbered if there are several: "talk#1", "talk#2". */
export function blocksOf(original: Omit<Document, 'pairs'>, runs: readonly SentencePair[][]): Document[] {
  return runs.map((pairs, index) => ({
    ...original,
    id: runs.length > 1 ? `${original.id}#${index + 1}` : original.id,
    pairs,
  }));
}
