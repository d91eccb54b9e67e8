/** Segue's own formats: a corpus as one sentence pair a line, a contrastive set as one item a line. */
import type { Stream } from '../base/collections';
import type { ContrastiveSet } from '../corpus/contrastive';
import type { Document } from '../corpus/documents';

/** JSON leaves these raw, and some readers end a line at them. */
const UNICODE_BREAKS = /[\u0085\u2028\u2029]/g;
const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

function jsonLine(value: unknown): string {
  return `${JSON.stringify(value).replace(UNICODE_BREAKS, escape)}\n`;
}

/** `{doc, source, target}` a line, with `references`, `domain` and `split` where the corpus has them. */
export async function* writeCorpusJsonl(documents: Stream<Document>): AsyncGenerator<string> {
  let text = '';
  for await (const { id, pairs, domain, split } of documents) {
    for (const { source, target, references } of pairs)
      text += jsonLine({ doc: id, source, target, references, domain, split });
    if (text.length < 2 ** 16) continue;
    yield text;
    text = '';
  }
  if (text !== '') yield text;
}

/** A set that follows another tool's scoring rules names its `family` on each line. */
export function writeContrastiveJsonl({ family, items }: Pick<ContrastiveSet, 'family' | 'items'>): string {
  return items.map((item) => jsonLine(family === 'segue' ? item : { ...item, family })).join('');
}
