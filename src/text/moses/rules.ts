/** Character classes as Moses has them, to go inside the brackets of a pattern with the `u` flag. */

/** Python's whitespace. */
export const SPACE = String.raw`\p{White_Space}\x1c-\x1f`;

/** Moses's letters leave out ideographs, Hangul syllables and the higher planes, but include Indic marks. */
const NOT_LETTERS = String.raw`\p{Unified_Ideograph}\uac00-\ud7a3\uf900-\ufad9\u{10000}-\u{10ffff}`;
const INDIC_MARKS = String.raw`(?=\p{M})[\u0900-\u0dff]`;

/** These are whole patterns, each matching one character. */
export const LETTER = String.raw`(?:(?![${NOT_LETTERS}])\p{Alphabetic}|${INDIC_MARKS})`;
export const ALPHANUMERIC = String.raw`(?:${LETTER}|\p{Nd})`;
export const NOT_LETTER = `(?:(?!${LETTER})[^])`;

export type Rule = readonly [pattern: RegExp | string, replacement: string];

export function rule(pattern: string, replacement: string): Rule {
  return [new RegExp(pattern, 'gu'), replacement];
}

export function applyRules(text: string, rules: readonly Rule[]): string {
  return rules.reduce((result, [pattern, replacement]) => result.replaceAll(pattern, replacement), text);
}

const SPACES = new RegExp(`[${SPACE}]+`, 'u');

export function splitAtSpaces(text: string): string[] {
  return text.split(SPACES).filter((token) => token !== '');
}

export const TRIM: Rule = rule(`^[${SPACE}]+|(?<![${SPACE}])[${SPACE}]+$`, '');

/** The ampersand comes first, so that the entities of the others are not escaped again. */
export const ESCAPES: readonly (readonly [string, string])[] = [
  ['&', '&amp;'],
  ['|', '&#124;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ["'", '&apos;'],
  ['"', '&quot;'],
  ['[', '&#91;'],
  [']', '&#93;'],
];
