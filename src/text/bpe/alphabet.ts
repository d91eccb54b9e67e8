import { sum } from '../../base/collections';
import type { CountedWord } from './learn-merges';

/** Characters leave at least a quarter of the room to merges, even in Chinese. */
const MAX_SHARE = 0.75;
/** A character must be at least a hundredth as frequent as an average entry. */
const MIN_RELATIVE_COUNT = 0.01;

export function isAscii(symbol: string): boolean {
  return symbol.length === 1 && symbol < '\x80';
}

/** The starting symbols beyond ASCII that earn an entry of their own. The rest are spelt in bytes. */
export function chooseAlphabet(words: Iterable<CountedWord>, room: number): string[] {
  const counts = new Map<string, number>();
  for (const { symbols, count } of words)
    for (const symbol of symbols) counts.set(symbol, (counts.get(symbol) ?? 0) + count);
  const minimum = (MIN_RELATIVE_COUNT * sum(counts.values())) / room;
  return [...counts]
    .filter(([symbol, count]) => !isAscii(symbol) && count >= minimum)
    .sort(([a, aCount], [b, bCount]) => bCount - aCount || (a < b ? -1 : 1))
    .slice(0, Math.floor(room * MAX_SHARE))
    .map(([symbol]) => symbol);
}
