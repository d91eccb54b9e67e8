/** Language codes as files spell them (de, deu, de-DE, German), all brought to two letters. */
import { InputError } from '../base/errors';
import type { Languages } from '../corpus/documents';

const englishNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
let codesByName: Map<string, string> | undefined;

/** Every two-letter code, by itself and by its English name. */
function knownCodes(): Map<string, string> {
  if (codesByName) return codesByName;
  codesByName = new Map(Object.entries({ deutsch: 'de', français: 'fr', español: 'es', euskara: 'eu' }));
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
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

export function languageName(code: string): string {
  return (/^[a-z]{2,3}$/.test(code) && englishNames.of(code)) || code;
}

/** "en-de" as typed by a user. */
export function parseLanguages(text: string): Languages {
  const words = /^([a-z]{2,})[-_:,>→ ]+([a-z]{2,})$/i.exec(text.trim());
  const [source, target] = [languageCode(words?.[1]), languageCode(words?.[2])];
  if (!source || !target) throw new InputError(`“${text}” is not a pair of languages. Write it like en-de.`);
  return { source, target };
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
