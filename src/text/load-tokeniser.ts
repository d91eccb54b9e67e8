import { z } from 'zod';
import { InputError } from '../base/errors';
import { bpeSchema, BpeTokeniser } from './bpe/bpe-tokeniser';
import { marianSchema, MarianTokeniser } from './marian-tokeniser';
import { loadPaperTokeniser, paperSchema } from './paper/paper-tokeniser';
import { Preprocessor } from './paper/preprocessor';
import { t5Schema, T5Tokeniser } from './t5-tokeniser';
import type { Tokeniser } from './tokeniser';

const tokeniserSchema = z.discriminatedUnion('kind', [bpeSchema, paperSchema, marianSchema, t5Schema]);

const languagesSchema = paperSchema.pick({ kind: true, source: true, target: true });

/** Fetches what a tokeniser needs and does not store: jieba's dictionary, for Chinese prepared as in the papers. */
export async function loadDictionaries(json: unknown): Promise<void> {
  const { data: paper } = languagesSchema.safeParse(json);
  if (paper)
    for (const { language } of [paper.source, paper.target]) await Preprocessor.loadDictionary(language);
}

/** Rebuilds a tokeniser from what its `toJSON` gave. Await `loadDictionaries` first. */
export function loadTokeniser(json: unknown): Tokeniser {
  const result = tokeniserSchema.safeParse(json);
  if (!result.success) {
    const [{ path, message }] = result.error.issues;
    const place = path.length > 0 ? `${path.join('.')}: ` : '';
    throw new InputError(`The model's tokeniser is damaged, or from a newer Segue (${place}${message}).`);
  }
  if (result.data.kind === 'paper') return loadPaperTokeniser(result.data);
  if (result.data.kind === 'marian') return new MarianTokeniser(result.data);
  if (result.data.kind === 't5') return new T5Tokeniser(result.data);
  return new BpeTokeniser(result.data);
}
