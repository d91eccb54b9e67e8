/** Lengths that mean about the same with and without spaces between words. */

/** Scripts that put no space between words, to go inside the brackets of a pattern. */
export const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}`;

const UNSPACED_CHARACTERS = new RegExp(`[${UNSPACED}]`, 'gu');
const LETTERS_PER_IDEOGRAPH = 3;
const IDEOGRAPHS_PER_WORD = 1.6;

function countUnspaced(text: string): number {
  return text.match(UNSPACED_CHARACTERS)?.length ?? 0;
}

export function lengthInLetters(text: string): number {
  return text.trim().length + (LETTERS_PER_IDEOGRAPH - 1) * countUnspaced(text);
}

export function lengthInWords(text: string): number {
  const unspaced = countUnspaced(text);
  if (unspaced === 0) return text.match(/\S+/g)?.length ?? 0;
  const others = text.replace(UNSPACED_CHARACTERS, ' ').match(/[\p{L}\p{N}]+/gu)?.length ?? 0;
  return others + Math.ceil(unspaced / IDEOGRAPHS_PER_WORD);
}

const ENDS_UNSPACED = new RegExp(`[${UNSPACED}。！？，；：][”’」』）]*$`, 'u');

/** Joins sentences or lines with a space, except after Chinese or Japanese. */
export function joinText(parts: readonly string[]): string {
  return parts
    .filter((part) => part !== '')
    .map((part, at, all) => (at === 0 || ENDS_UNSPACED.test(all[at - 1].slice(-4)) ? part : ` ${part}`))
    .join('');
}
