/** Language codes as files spell them (de, deu, de-DE, German), all brought to two letters. */
import { InputError } from '../base/errors';
import type { Languages } from '../corpus/documents';
import { baseLanguage } from '../text/language';

const englishNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
let codesByName: Map<string, string> | undefined;

function twoLetterCodes(): string[] {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  return letters.flatMap((first) => letters.map((second) => first + second));
}

/** Every two-letter code, by itself and by its English name. */
function knownCodes(): Map<string, string> {
  if (codesByName) return codesByName;
  codesByName = new Map(Object.entries({ deutsch: 'de', français: 'fr', español: 'es', euskara: 'eu' }));
  for (const code of twoLetterCodes()) {
    const name = englishNames.of(code);
    if (name && Intl.getCanonicalLocales(code)[0] === code)
      codesByName.set(code, code).set(name.toLowerCase(), code);
  }
  return codesByName;
}

/** Three-letter codes that in a file's or a column's name mean something else. */
const NOT_LANGUAGES = new Set([
  'src',
  'per',
  'may',
  'run',
  'sun',
  'bin',
  'div',
  'lat',
  'mar',
  'ori',
  'sag',
  'gug',
  'arg',
  'nav',
  'ind',
  'out',
  'als',
  'lit',
]);

export function languageOfWord(word: string): string | undefined {
  const lower = word.toLowerCase();
  if (NOT_LANGUAGES.has(lower)) return undefined;
  return knownCodes().get(/^[a-z]{3}$/.test(lower) ? Intl.getCanonicalLocales(lower)[0] : lower);
}

/** For a value that is known to be a language: one that has no two-letter code (yue) stays as it is. */
export function languageCode(tag: string | undefined): string | undefined {
  const word = tag
    ?.normalize('NFKC')
    .trim()
    .split(/[-_ .]/)[0]
    .toLowerCase();
  return !word || word === 'any' ? undefined : (languageOfWord(word) ?? word);
}

const regionNames = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
const scriptNames = new Intl.DisplayNames('en', { type: 'script', fallback: 'none' });
const isRegion = (word: string): boolean =>
  /^([a-z]{2}|\d{3})$/i.test(word) && regionNames.of(word.toUpperCase()) !== undefined;
const titled = (word: string): string => word[0].toUpperCase() + word.slice(1).toLowerCase();
const isScript = (word: string): boolean =>
  /^[a-z]{4}$/i.test(word) && scriptNames.of(titled(word)) !== undefined;

/** After a language that is asked for: all of its varieties, together. */
export const ANY_VARIETY = '-any';

/** The language with its script and region, if it has them: `pt_br` is pt-BR. */
export function languageTag(text: string | undefined): string | undefined {
  const code = languageCode(text);
  if (!code || !text || !/^[a-z]{2,3}$/.test(code)) return code;
  const subtags = text.normalize('NFKC').trim().split(/[-_]/).slice(1, 3);
  const [script, region] = [subtags.find(isScript), subtags.find(isRegion)];
  return [code, script && titled(script), region?.toUpperCase()].filter(Boolean).join('-');
}

/** In lower case only these are taken for a variety, since fr-ca could be French and Catalan. */
const VARIETY =
  /(?<![a-zA-Z])(?:([a-z]{2,3})(?:[-_][A-Z][a-z]{3}(?:[-_][A-Z]{2})?|[-_](?:[A-Z]{2}|419))|(pt|PT)[-_](?:br|pt|BR|PT)|(zh|ZH)[-_](?:cn|tw|hk|hans|hant|CN|TW|HK)|(en|EN)[-_](?:us|gb|US|GB))(?![a-zA-Z\d])/g;

/** A file's or a column's name with each tag such as pt-BR cut down to its language, and those tags. */
export function withoutVarieties(name: string): { text: string; tags: string[] } {
  const tags: string[] = [];
  const text = name.replace(VARIETY, (whole) => {
    const [word] = whole.split(/[-_]/);
    const tag = languageOfWord(word) && languageTag(whole);
    if (!tag?.includes('-')) return whole;
    tags.push(tag);
    return word;
  });
  return { text, tags };
}

/** The tag for "Portuguese (Brazil)" or "Chinese (Simplified)", from the language and the words in brackets. */
export function tagByName(code: string, variety: string): string | undefined {
  const subtags = [
    ...twoLetterCodes().map((one) => one.toUpperCase()),
    '419',
    'Hans',
    'Hant',
    'Latn',
    'Cyrl',
  ];
  const subtag = subtags.find((one) => {
    const name = (one.length === 4 ? scriptNames : regionNames).of(one);
    return name !== undefined && [name.toLowerCase(), one.toLowerCase()].includes(variety.toLowerCase());
  });
  return subtag && Intl.getCanonicalLocales(`${code}-${subtag}`)[0];
}

export function languageName(tag: string): string {
  if (tag.endsWith(ANY_VARIETY)) return `${languageName(baseLanguage(tag))} of any variety`;
  return (/^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-\d{3})?$/.test(tag) && englishNames.of(tag)) || tag;
}

/** Undefined unless the words are a language, then perhaps a script and a region. */
function typedTag([first, ...subtags]: string[]): string | undefined {
  const code = /^[a-z]{2,}$/i.test(first ?? '') ? languageCode(first) : undefined;
  if (!code || code.length > 3) return undefined;
  if (subtags.length === 0) return code;
  if (first.length === 2 && !languageOfWord(first)) return undefined;
  if (`-${subtags.join()}` === ANY_VARIETY) return code + ANY_VARIETY;
  const tag = languageTag([code, ...subtags].join('-'));
  return tag?.split('-').length === subtags.length + 1 ? tag : undefined;
}

/** "en-de" or "en-pt-BR" as typed by a user. The varieties are kept. */
export function parseLanguageTags(text: string): Languages {
  const halves = text.trim().split(/-?[:,>→ ]+/);
  const words = halves.flatMap((half) => half.split(/[-_]/));
  const cuts = halves.length === 2 ? [halves[0].split(/[-_]/).length] : halves.length === 1 ? [1, 2, 3] : [];
  let readings = cuts.flatMap((cut) => {
    const pair = completePair({ source: typedTag(words.slice(0, cut)), target: typedTag(words.slice(cut)) });
    return pair ? [pair] : [];
  });
  // In fr-CA-es the capitals tell the region from the language.
  if (readings.length > 1) {
    const { tags } = withoutVarieties(text);
    readings = readings.filter((pair) => tags.includes(pair.source) || tags.includes(pair.target));
  }
  if (readings.length !== 1)
    throw new InputError(`“${text}” is not a pair of languages. Write it like en-de or en-pt-BR.`);
  return readings[0];
}

/** Without their varieties, as tokenisers, models and stored corpora name them. */
export function basePair({ source, target }: Languages): Languages {
  return { source: baseLanguage(source), target: baseLanguage(target) };
}

export function parseLanguages(text: string): Languages {
  return basePair(parseLanguageTags(text));
}

export function pairName({ source, target }: Partial<Languages>): string {
  return `${source ?? '?'}-${target ?? '?'}`;
}

export function completePair({ source, target }: Partial<Languages>): Languages | undefined {
  return source && target ? { source, target } : undefined;
}

/** Every language that has a two-letter code, in the order of their English names. */
export function allLanguages(): string[] {
  return [...new Set(knownCodes().values())].sort((a, b) => languageName(a).localeCompare(languageName(b)));
}
