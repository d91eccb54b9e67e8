/** How long a sentence may be. A model's time grows with the square of the length, and its sense ends sooner. */
import { formatCount } from '../base/wording';
import { excerpt } from '../formats/wording';
import { lengthInWords } from '../text/length';
import type { System } from './system';

export const MAX_SENTENCE_TOKENS = 500;

/** Why these sentences cannot be translated, if one of them is too long. */
export function lengthFault(system: System, sentences: readonly string[]): string | undefined {
  const long = sentences.find((sentence) => !system.fits(sentence));
  return (
    long &&
    `the sentence ${excerpt(long, 40)} has ${formatCount(lengthInWords(long))} words, which is past the limit of ` +
      `${MAX_SENTENCE_TOKENS} tokens. Break it with full stops or line breaks.`
  );
}

/** The sentence, halved at spaces until its pieces fit. Test data is never refused for one long line. */
export function cutToFit(system: System, sentence: string): string[] {
  if (system.fits(sentence)) return [sentence];
  const characters = [...sentence];
  const middle = characters.length >> 1;
  const space = characters.lastIndexOf(' ', middle);
  const at = space > middle / 2 ? space : middle;
  return [characters.slice(0, at), characters.slice(at)].flatMap((half) =>
    cutToFit(system, half.join('').trim()),
  );
}
