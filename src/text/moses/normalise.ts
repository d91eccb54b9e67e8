/** Punctuation normalising, as Moses does it. The order of the rules shows in the result. */
import { applyRules, SPACE, rule, TRIM, type Rule } from './rules';

const ONE_SPACE: Rule = [/ +/g, ' '];

const SPACING: Rule[] = [
  ['\r', ''],
  ['(', ' ('],
  [')', ') '],
  ONE_SPACE,
  [/\) ([.!:?;,])/g, ')$1'],
  ['( ', '('],
  [' )', ')'],
  [/(\p{Nd}) %/gu, '$1%'],
  [/ ([:;])/g, '$1'],
];

const QUOTES_AND_DASHES: Rule[] = [
  ['`', "'"],
  ["''", ' " '],
  [/[„“”]/g, '"'],
  ['–', '-'],
  ['—', ' - '],
  ONE_SPACE,
  [/[´‘‚’]/g, "'"],
  ["''", '"'],
  ['…', '...'],
  [/\u00a0«\u00a0|«\u00a0?/g, '"'],
  [/\u00a0»\u00a0?|»/g, '"'],
];

const NO_BREAK_SPACES: Rule[] = [
  [/\u00a0([%:?!;])/g, '$1'],
  [/(nº|,)\u00a0/g, '$1 '],
  [/\u00a0(ºC|cm)/g, ' $1'],
  ONE_SPACE,
];

const MARKS_INSIDE_QUOTES: Rule[] = [[/"([,.]+)/g, '$1"']];
const MARKS_OUTSIDE_QUOTES: Rule[] = [[',"', '",'], rule(`(\\.+)"([${SPACE}]*[^<])`, '"$1$2')];

export function normalise(text: string, language: string): string {
  const continental = ['de', 'es', 'fr'].includes(language);
  const digitGrouping = continental || language === 'cs' ? ',' : '.';
  return applyRules(text, [
    ...SPACING,
    ...QUOTES_AND_DASHES,
    ...NO_BREAK_SPACES,
    ...(language === 'en' ? MARKS_INSIDE_QUOTES : continental ? MARKS_OUTSIDE_QUOTES : []),
    [/(\p{Nd})\u00a0(\p{Nd})/gu, `$1${digitGrouping}$2`],
    TRIM,
  ]);
}
