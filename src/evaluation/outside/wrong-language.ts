/** A file in another language than the references gets a score all the same, and it would look like a result. */
import { InputError } from '../../base/errors';
import { guessLanguage } from '../../formats/language-guess';
import { languageName } from '../../formats/languages';
import { sampleOf, wordsOrCharacters } from '../../metrics/scripts';

/** On fewer different words than this, the guesser takes a poor translation for a foreign one. */
const FEWEST_WORDS = 20;
/** Most words of any translation, however poor, come somewhere in the references. */
const FAMILIAR = 0.5;

const wordsIn = (lines: readonly string[]): string[] => wordsOrCharacters(sampleOf(lines).toLowerCase());

const shareOf = (words: string[], test: (word: string) => boolean): number =>
  words.filter(test).length / Math.max(1, words.length);

/** Undefined unless both the words and the guesser say that the languages differ. */
export async function otherLanguage(
  lines: readonly string[],
  references: readonly string[],
): Promise<{ own: string; wanted: string } | undefined> {
  const words = wordsIn(lines);
  const known = new Set(wordsIn(references));
  const [latin, latinWanted] = [words, [...known]].map((all) =>
    shareOf(all, (word) => /\p{sc=Latin}/u.test(word)),
  );
  const inOtherScript = Math.abs(latin - latinWanted) > 0.8;
  if (Math.min(new Set(words).size, known.size) < (inOtherScript ? FEWEST_WORDS / 4 : FEWEST_WORDS))
    return undefined;
  if (shareOf(words, (word) => known.has(word)) >= FAMILIAR) return undefined;
  const [own, wanted] = [await guessLanguage(lines), await guessLanguage(references)];
  return own && wanted && own !== wanted ? { own, wanted } : undefined;
}

export async function checkLanguage(
  name: string,
  lines: readonly string[],
  test: readonly { source?: string; text: string }[],
): Promise<void> {
  const found = await otherLanguage(
    lines,
    test.map(({ text }) => text),
  );
  if (!found) return;
  const sources = test.map(({ source = '' }) => source);
  const copied = lines.filter((line, at) => line !== '' && line.trim() === sources[at].trim()).length;
  const cause =
    copied > 0.9 * lines.length
      ? 'It is the source text: give the system’s translation of it.'
      : (await guessLanguage(sources)) === found.own
        ? 'So is the source, so the test data was probably read the wrong way round. Swap its source and references (on the command line, with --langs).'
        : 'One of them is probably the source text, or belongs to the other direction.';
  const [own, wanted] = [found.own, found.wanted].map(languageName);
  throw new InputError(`The references are in ${wanted}, but ${name} is in ${own}. ${cause}`);
}
