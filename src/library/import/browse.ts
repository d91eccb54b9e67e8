/** Pages of a stored corpus or set, for the Data page's browser. */
import type { ContrastiveItem } from '../../corpus/contrastive';
import type { Document, SentencePair } from '../../corpus/documents';
import type { Library } from '../library';
import { readDocuments, readSet } from '../stored/data';

export interface CorpusRow extends SentencePair {
  /** From 1, through the whole corpus. */
  number: number;
  /** On a document's first pair. */
  opens?: Omit<Document, 'pairs'> & { pairs: number };
}

/** `count` pairs from pair `start`, counted from 0. Only the chunks that hold them are read. */
export async function browseCorpus(
  library: Library,
  id: string,
  start: number,
  count: number,
): Promise<CorpusRow[]> {
  const { chunks } = await library.get('corpora', id);
  let [firstChunk, before] = [0, 0];
  while (firstChunk < chunks.length && before + chunks[firstChunk].pairs <= start)
    before += chunks[firstChunk++].pairs;

  const rows: CorpusRow[] = [];
  for await (const document of readDocuments(library, id, { firstChunk })) {
    const { pairs } = document;
    for (let index = Math.max(0, start - before); index < pairs.length && rows.length < count; index++)
      rows.push({
        ...pairs[index],
        number: before + index + 1,
        opens: index === 0 ? { ...document, pairs: pairs.length } : undefined,
      });
    if (rows.length === count) break;
    before += pairs.length;
  }
  return rows;
}

export interface SetSummary {
  candidates: number;
  /** The most sentences of source context that an item has. */
  context: number;
  /** How many items have each value of each tag, commonest first. */
  tags: [tag: string, values: [value: string, items: number][]][];
}

export function summariseItems(items: readonly ContrastiveItem[]): SetSummary {
  const tags = new Map<string, Map<string, number>>();
  let [candidates, context] = [0, 0];
  for (const item of items) {
    candidates += item.candidates.length;
    context = Math.max(context, item.sourceContext.length);
    for (const [tag, value] of Object.entries(item.tags)) {
      const counts = tags.get(tag) ?? new Map<string, number>();
      tags.set(tag, counts.set(value, (counts.get(value) ?? 0) + 1));
    }
  }
  return {
    candidates,
    context,
    tags: [...tags].map(([tag, counts]) => [tag, [...counts].sort((a, b) => b[1] - a[1])]),
  };
}

/** A set is stored in one piece, so the last one read is kept for its next page. */
export function setReader(library: Library): (id: string) => Promise<ContrastiveItem[]> {
  let last: { id: string; items: ContrastiveItem[] } | undefined;
  return async (id) => {
    if (last?.id === id) return last.items;
    const { items } = await readSet(library, id);
    last = { id, items };
    return items;
  };
}
