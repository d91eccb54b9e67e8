import { UNSPACED } from '../../text/length';

/** Words that share this many first letters count as one: that covers inflection, names and cognates. */
const PREFIX_LENGTH = 5;

const TERM = new RegExp(`[${UNSPACED}]+|\\p{N}+|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+|[?!]`, 'gu');
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');

/** What alignment compares: numbers, word prefixes without case or accents, and ideographs singly and in twos. */
export function termsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
  const terms = new Set<string>();
  for (const word of plain.match(TERM) ?? []) {
    if (!STARTS_UNSPACED.test(word)) terms.add(/^\p{N}/u.test(word) ? word : word.slice(0, PREFIX_LENGTH));
    else
      [...word].forEach((character, index, all) =>
        terms.add(character).add(character + (all[index + 1] ?? '')),
      );
  }
  return [...terms];
}
