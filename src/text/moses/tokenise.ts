/** Tokenising, as Moses does it. */
import { isAbbreviation, prefixesFor, type Prefixes } from '../prefixes';
import {
  ALPHANUMERIC,
  applyRules,
  ESCAPES,
  LETTER,
  NOT_LETTER,
  rule,
  splitAtSpaces,
  type Rule,
} from './rules';

export interface TokeniseOptions {
  /** Writes & | < > ' " [ ] as entities. On by default. */
  escape?: boolean;
  /** Splits "well-known" into well @-@ known. */
  splitHyphens?: boolean;
  prefixes?: Prefixes;
}

const CONTROLS: Rule = [/(?=\p{ASCII})(?!\x7f)\p{Cc}/gu, ''];
const SYMBOLS = rule(`(?!${ALPHANUMERIC})[^ .'\`,-]`, ' $& ');
const HYPHENS = rule(`(${ALPHANUMERIC})-(?=${ALPHANUMERIC})`, '$1 @-@ ');
const ELLIPSES: Rule = [/\.{2,}/g, ' $& '];
/** Moses hides dots behind this word, and so turns the word itself into dots. */
const ELLIPSIS_PLACEHOLDER = /(?:DOT)+MULTI/g;

/** A comma stays only between digits. */
const COMMAS: Rule[] = [
  [/(\P{N}),/gu, '$1 , '],
  [/,(\P{N})/gu, ' , $1'],
  [/(\p{N}),$/gu, '$1 , '],
];

const apostrophe = (before: string, after: string, spaced = " ' "): Rule =>
  rule(`(${before})'(${after})`, `$1${spaced}$2`);

const ENGLISH_APOSTROPHES = [
  apostrophe(NOT_LETTER, NOT_LETTER),
  apostrophe(`(?!\\p{N})${NOT_LETTER}`, LETTER),
  apostrophe(LETTER, NOT_LETTER),
  apostrophe(LETTER, LETTER, " '"),
  apostrophe('\\p{N}', 's', " '"),
];
const FRENCH_APOSTROPHES = [
  apostrophe(NOT_LETTER, NOT_LETTER),
  apostrophe(NOT_LETTER, LETTER),
  apostrophe(LETTER, NOT_LETTER),
  apostrophe(LETTER, LETTER, "' "),
];

function apostropheRules(language: string): Rule[] {
  if (language === 'en') return ENGLISH_APOSTROPHES;
  return language === 'fr' || language === 'it' ? FRENCH_APOSTROPHES : [["'", " ' "]];
}

function splitFullStop(token: string, next: string, prefixes: Prefixes): string {
  if (!token.endsWith('.') || /^\.+$/.test(token)) return token;
  const word = token.slice(0, -1);
  return /^\p{Lowercase}/u.test(next) || isAbbreviation(prefixes, word, next) ? token : `${word} .`;
}

export function tokenise(text: string, language: string, options: TokeniseOptions = {}): string[] {
  const { escape = true, splitHyphens = false, prefixes = prefixesFor(language) } = options;
  const spaced = applyRules(applyRules(splitAtSpaces(text).join(' '), [CONTROLS]).replace(/^ +| +$/g, ''), [
    SYMBOLS,
    ...(splitHyphens ? [HYPHENS] : []),
    ELLIPSES,
    ...COMMAS,
    ...apostropheRules(language),
  ]);
  const line = splitAtSpaces(spaced)
    .map((token, index, tokens) => splitFullStop(token, tokens[index + 1] ?? '', prefixes))
    .join(' ')
    .replace(/\.'$/, " . '")
    .replace(ELLIPSIS_PLACEHOLDER, (word) => '.'.repeat((word.length - 'MULTI'.length) / 'DOT'.length));
  return splitAtSpaces(escape ? applyRules(line, ESCAPES) : line);
}
