import { z } from 'zod';
import { InputError } from '../base/errors';
import { bpeSchema, BpeTokeniser } from './bpe/bpe-tokeniser';
import type { Tokeniser } from './tokeniser';

const tokeniserSchema = z.discriminatedUnion('kind', [bpeSchema]);

/** Rebuilds a tokeniser from what its `toJSON` gave. */
export function loadTokeniser(json: unknown): Tokeniser {
  const result = tokeniserSchema.safeParse(json);
  if (!result.success) {
    const [{ path, message }] = result.error.issues;
    const place = path.length > 0 ? `${path.join('.')}: ` : '';
    throw new InputError(`The model's tokeniser is damaged, or from a newer Segue (${place}${message}).`);
  }
  return new BpeTokeniser(result.data);
}
