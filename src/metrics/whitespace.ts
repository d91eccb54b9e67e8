/** Whitespace as Python has it, since the reference tools split on that: with U+001C–U+001F and U+0085, without U+FEFF. */
const SPACE = '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';

const WORD = new RegExp(`[^${SPACE}]+`, 'g');
const ONE_SPACE = new RegExp(`[${SPACE}]`);

export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && ONE_SPACE.test(text[end - 1])) end--;
  return text.slice(0, end);
}

export function trim(text: string): string {
  let start = 0;
  while (start < text.length && ONE_SPACE.test(text[start])) start++;
  return trimEnd(text.slice(start));
}

/** Matches every ASCII punctuation mark. */
export const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
