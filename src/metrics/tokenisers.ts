/** How BLEU and TER cut a sentence into tokens. Each one gives the tokens that sacreBLEU gives. */
import { splitWords, trim, trimEnd } from './whitespace';

export const BLEU_TOKENISERS = ['13a', 'intl', 'zh', 'char', 'none'] as const;
export type BleuTokeniser = (typeof BLEU_TOKENISERS)[number];

/** ASCII punctuation other than the apostrophe, hyphen, full stop and comma. */
const ALWAYS_SPLIT = /[!-&(-+/:-@[-`{-~]/g;

/** These ranges take in curly quotes, dashes and the euro sign, and leave out ideographs above U+FFFF. */
const CHINESE =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/g;

function unescape(line: string): string {
  if (!line.includes('&')) return line;
  return line
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');
}

/** Full stops and commas stay inside numbers; a hyphen is split off only after a digit. */
function splitOutsideNumbers(line: string): string {
  return line
    .replace(/([^0-9])([.,])/g, '$1 $2 ')
    .replace(/([.,])([^0-9])/g, ' $1 $2')
    .replace(/([0-9])-/g, '$1 - ');
}

function splitPunctuation(line: string): string[] {
  return splitWords(splitOutsideNumbers(line.replace(ALWAYS_SPLIT, ' $& ')));
}

const TOKENISE: Record<BleuTokeniser, (line: string) => string[]> = {
  '13a': (line) => splitPunctuation(` ${unescape(line.replaceAll('<skipped>', '').replaceAll('-\n', ''))} `),
  intl: (line) =>
    splitWords(
      line
        .replace(/(\P{N})(\p{P})/gu, '$1 $2 ')
        .replace(/(\p{P})(\P{N})/gu, ' $1 $2')
        .replace(/\p{S}/gu, ' $& '),
    ),
  zh: (line) => splitPunctuation(trim(line).replace(CHINESE, ' $& ')),
  char: (line) => [...splitWords(line).join('')],
  none: splitWords,
};

export function bleuTokens(line: string, tokeniser: BleuTokeniser, lowercase = false): string[] {
  return TOKENISE[tokeniser](trimEnd(lowercase ? line.toLowerCase() : line));
}

export interface TerOptions {
  caseSensitive?: boolean;
  /** Splits punctuation from words. */
  normalised?: boolean;
  noPunctuation?: boolean;
  /** With `normalised`, splits Chinese characters; with `noPunctuation`, drops Asian punctuation too. */
  asianSupport?: boolean;
}

const IDEOGRAPH = /[\u2e80-\u2eff\u31c0-\u31ef\u3200-\u4dbf\u4e00-\u9fff\uf900-\ufaff\ufe30-\ufe4f]/g;
const ASIAN_PUNCTUATION =
  /[\u3001\u3002\u3008-\u3011\u3014-\u301f\u30fb\uff01\uff02\uff08\uff09\uff0c\uff0e\uff1a\uff1b\uff1f\uff61-\uff65]/g;

export function terTokens(line: string, options: TerOptions = {}): string[] {
  let text = trimEnd(options.caseSensitive ? line : line.toLowerCase());
  if (options.normalised) {
    text = ` ${unescape(text.replaceAll('\n-', '').replaceAll('\n', ' '))} `;
    text = splitOutsideNumbers(text.replace(ALWAYS_SPLIT, ' $& ').replaceAll("'s ", " 's "));
    if (options.asianSupport) text = text.replace(IDEOGRAPH, ' $& ').replace(ASIAN_PUNCTUATION, ' $& ');
  }
  if (options.noPunctuation) {
    text = text.replace(/[.,?:;!"()]/g, '');
    if (options.asianSupport) text = text.replace(ASIAN_PUNCTUATION, '');
  }
  return splitWords(text);
}
