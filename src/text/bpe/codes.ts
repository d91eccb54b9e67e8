/** BPE as subword-nmt and fastBPE do it, on tokenised text, and their files of codes. */
import { fileError } from '../../base/errors';
import { cached } from '../cached';
import { MergeLearner, type CountedWord, type Merge } from './learn-merges';
import { MergeTable } from './merge-table';

export const END_OF_WORD = '</w>';
const HEADER = '#version: 0.2';

export function symbolsOf(word: string): string[] {
  const symbols = [...word];
  symbols[symbols.length - 1] += END_OF_WORD;
  return symbols;
}

export class WordCounter {
  private readonly counts = new Map<string, number>();

  /** Only U+0020 separates words. */
  add(line: string): void {
    for (const word of line.split(' '))
      if (word !== '') this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
  }

  *words(): Generator<CountedWord> {
    for (const [word, count] of this.counts) yield { symbols: symbolsOf(word), count };
  }
}

/** Up to `limit` merges: fewer when no pair is left that occurs twice. */
export function learnCodes(counter: WordCounter, limit: number): Merge[] {
  return new MergeLearner(counter.words()).mergeWhile((merges) => merges < limit);
}

/** Gives a function that segments a line: "lower" → "low@@ er". Words of the `glossary` stay whole. */
export function applyCodes(
  merges: readonly Merge[],
  glossary: readonly string[] = [],
): (line: string) => string {
  const table = new MergeTable(merges);
  const segment = cached((word) =>
    glossary.includes(word) ? word : table.apply(symbolsOf(word)).join('@@ ').slice(0, -END_OF_WORD.length),
  );
  return (line) => line.replace(/[^ ]+/g, segment).replace(/(?<=[^ ]) +(?=[^ ])/g, ' ');
}

/** Reads the codes of either program. */
export function parseCodes(file: string, text: string): Merge[] {
  // A symbol may end in a CR, so only the first line, which ends in no symbol, can tell how lines end.
  const lines = text.split(/^[^\n]*\r\n/.test(text) ? '\r\n' : '\n');
  while (lines.length > 1 && lines.at(-1) === '') lines.pop();
  const hasHeader = lines[0] === HEADER;
  return lines.slice(hasHeader ? 1 : 0).map((line, index) => {
    const fields = line.split(' ');
    if (fields.length === (hasHeader ? 2 : 3) && !fields.includes('')) return [fields[0], fields[1]];
    const cause = hasHeader
      ? 'a merge is two symbols with a space between them.'
      : `expected subword-nmt's first line "${HEADER}", or fastBPE's two symbols and a count.`;
    throw fileError(file, index + (hasHeader ? 2 : 1), cause);
  });
}

/** fastBPE wants a count on each line but goes by the order alone, so a falling rank stands in for it. */
export function formatCodes(merges: readonly Merge[], program: 'subword-nmt' | 'fastbpe'): string {
  const lines =
    program === 'fastbpe'
      ? merges.map((merge, index) => `${merge.join(' ')} ${merges.length - index}`)
      : [HEADER, ...merges.map((merge) => merge.join(' '))];
  return lines.map((line) => `${line}\n`).join('');
}
