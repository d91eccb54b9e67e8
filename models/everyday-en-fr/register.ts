/** Tells tu from vous in French by word forms alone, which is rough but needs no tagger. */

export const REGISTERS = ['tu', 'vous'] as const;
export type Register = (typeof REGISTERS)[number];

/** `mixed` has both forms, or forms whose meaning is in doubt, and is never composed into a passage. */
export type Marking = Register | 'neutral' | 'mixed';

const anyWord = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${words})(?!\\p{L})`, 'iu');

const TU = anyWord("tu|te|toi|ta|tes|t(?=')");
/** These are also "tone" and "hold", so they count only where the English has a "you". */
const TU_POSSESSIVE = anyWord('ton|(?:le|la|les|du|au) tien(?:ne)?s?');
const VOUS = anyWord(
  '(?<!rendez-)vous|votre|vos|vôtres?|faites(?=-)|dites|(?!chez|assez|nez|rez|rendez)\\p{L}+ez',
);
const YOU = anyWord('you|yours?|yourself');

/** The verb of "Attends !" or "Ne bouge pas.", if the sentence is a command. */
function openingWord(french: string): string {
  return /^(?:ne |n')?(\p{L}+)/u.exec(french.toLowerCase())?.[1] ?? '';
}

/** A tu command has no pronoun to show it, but another translation has the same verb in -ez. */
function isTuCommand(french: string, alternatives: readonly string[]): boolean {
  const verb = openingWord(french);
  return alternatives
    .map(openingWord)
    .some((other) => other.endsWith('ez') && !verb.endsWith('ons') && other.slice(0, 3) === verb.slice(0, 3));
}

/** `alternatives` are the other translations of the same English sentence. */
export function markingOf(english: string, french: string, alternatives: readonly string[] = []): Marking {
  const tu = TU.test(french) || (YOU.test(english) && TU_POSSESSIVE.test(french));
  if (VOUS.test(french)) return tu ? 'mixed' : 'vous';
  if (tu || isTuCommand(french, alternatives)) return 'tu';
  return YOU.test(english) ? 'mixed' : 'neutral';
}
