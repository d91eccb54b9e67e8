import { Random } from '../src/base/random';

const SYLLABLES = [...'bdgklmnrstzñ'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));
const WORDS = 300_000;
const DOCUMENT_PAIRS = 40;

const wordOf = (rank: number): string =>
  SYLLABLES[rank % SYLLABLES.length] +
  (rank < SYLLABLES.length ? '' : wordOf(Math.floor(rank / SYLLABLES.length)));

/**
 * One side of a made-up corpus, in pieces. Sentences have 15 words on average, drawn by Zipf's law, and end with
 * the last three digits of their number. A blank line ends each document.
 */
export function* syntheticText(pairs: number, side: number): Generator<string> {
  const random = new Random(side);
  const words = Array.from({ length: WORDS }, (_, rank) => wordOf(rank) + (side === 0 ? '' : 's'));
  let text = '';
  for (let number = 1; number <= pairs; number++) {
    for (let left = 4 + 20 * random.next(); left > 0; left--)
      text += `${words[Math.floor(WORDS ** random.next())]} `;
    text += `${number % 1000}.\n${number % DOCUMENT_PAIRS === 0 ? '\n' : ''}`;
    if (text.length < 2 ** 16 && number < pairs) continue;
    yield text;
    text = '';
  }
}
