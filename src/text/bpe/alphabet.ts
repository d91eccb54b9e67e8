import { sum } from '../../base/collections';

/** Characters leave at least a quarter of the room to merges, even in Chinese. */
const MAX_SHARE = 0.75;
/** A character must be at least a hundredth as frequent as an average entry. */
const MIN_RELATIVE_COUNT = 0.01;

export function isAscii(character: string): boolean {
  return character < '\x80';
}

/** The characters beyond ASCII that earn an entry of their own. The rest are spelt in bytes. */
export function chooseAlphabet(wordCounts: ReadonlyMap<string, number>, room: number): string[] {
  const counts = new Map<string, number>();
  for (const [word, count] of wordCounts)
    for (const character of word) counts.set(character, (counts.get(character) ?? 0) + count);
  const minimum = (MIN_RELATIVE_COUNT * sum(counts.values())) / room;
  return [...counts]
    .filter(([character, count]) => !isAscii(character) && count >= minimum)
    .sort(([a, aCount], [b, bCount]) => bCount - aCount || (a < b ? -1 : 1))
    .slice(0, Math.floor(room * MAX_SHARE))
    .map(([character]) => character);
}
