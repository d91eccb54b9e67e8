/** Pronouns whose gender, number or register the sentences before may decide. */
import { baseLanguage } from './language';
import type { Tokeniser } from './tokeniser';

const PRONOUNS = new Map([
  ['de', 'er sie es ihn ihm ihr ihnen du dich dir'],
  ['fr', 'il elle ils elles le la lui eux tu te toi vous'],
  ['ro', 'el ea ei ele îl o îi le tu te vă'],
]);

/** Every token that helps to spell one, with a capital or without. A short pronoun may take three. */
export function pronounTokens(tokeniser: Tokeniser, language = ''): Set<number> {
  const words = PRONOUNS.get(baseLanguage(language))?.split(' ') ?? [];
  const forms = words.flatMap((word) => [word, word[0].toUpperCase() + word.slice(1)]);
  return new Set(forms.flatMap((form) => tokeniser.encode(form, 'target')));
}
