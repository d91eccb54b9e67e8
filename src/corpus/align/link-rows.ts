/** An aligned pair of documents laid out for a person to mend. */
import type { Sides } from './bags';
import type { AlignedDocument, Link, Span } from './links';

/** A link, or one sentence that has none. */
export type LinkRow = Partial<Sides<Span>> & { link?: Link };

const one = (index: number): Span => ({ start: index, end: index + 1 });

/** Every sentence once, in the source's order. A target sentence without a link follows the one before it. */
export function rowsOf({ source, target, links }: AlignedDocument): LinkRow[] {
  const rows: LinkRow[] = [];
  const targetStarts = new Set(links.map((link) => link.target.start));
  let nextSource = 0;
  function addSourcesUpTo(end: number): void {
    for (; nextSource < end; nextSource++) rows.push({ source: one(nextSource) });
  }
  function addTargetsFrom(start: number): void {
    for (let at = start; at < target.sentences.length && !targetStarts.has(at); at++)
      rows.push({ target: one(at) });
  }

  addTargetsFrom(0);
  for (const link of links) {
    addSourcesUpTo(link.source.start);
    rows.push({ source: link.source, target: link.target, link });
    nextSource = link.source.end;
    addTargetsFrom(link.target.end);
  }
  addSourcesUpTo(source.sentences.length);
  return rows;
}

/** A selection after a press on a sentence. It stays an unbroken run: it grows or shrinks at an end, or starts anew. */
export function withSentence(selection: Span | undefined, index: number): Span | undefined {
  if (!selection) return one(index);
  const { start, end } = selection;
  if (index === start - 1) return { start: index, end };
  if (index === end) return { start, end: end + 1 };
  if (index === start) return end - start === 1 ? undefined : { start: start + 1, end };
  return index === end - 1 ? { start, end: index } : one(index);
}
