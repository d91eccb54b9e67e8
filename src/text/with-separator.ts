import { InputError } from '../base/errors';
import { MarianTokeniser, SEPARATOR_PIECE } from './marian-tokeniser';
import { T5Tokeniser } from './t5-tokeniser';
import type { Tokeniser } from './tokeniser';

/** A released model's tokeniser, with a separator if it had none. Ours all have one from the start. */
export function withSeparator(tokeniser: Tokeniser): Tokeniser {
  if (tokeniser.special.separator !== tokeniser.special.pad) return tokeniser;
  if (tokeniser instanceof MarianTokeniser) {
    const json = tokeniser.toJSON();
    const ids = { ...json.ids, separator: json.pieces.length };
    return new MarianTokeniser({ ...json, ids, pieces: [...json.pieces, SEPARATOR_PIECE] });
  }
  // T5's vocabulary is rounded up, so it has ids that no text can produce.
  const json = tokeniser instanceof T5Tokeniser ? tokeniser.toJSON() : undefined;
  if (!json || json.pieces.length >= json.size)
    throw new InputError('This model has no spare token for a separator. Tune it on running text instead.');
  return new T5Tokeniser({ ...json, ids: { ...json.ids, separator: json.pieces.length } });
}
