/** The tokeniser of OPUS-MT models, as `transformers` has it: a SentencePiece model a side, and one vocabulary. */
import { z } from 'zod';
import { fromBase64 } from '../base/base64';
import { SentencePiece } from './sentencepiece/sentencepiece';
import type { Side, SpecialTokens, Tokeniser } from './tokeniser';
import { aroundTokens } from './typed-tokens';

export const SEPARATOR_PIECE = '<sep>';

const id = z.number().int().min(0);

export const marianSchema = z.object({
  kind: z.literal('marian'),
  /** By id. SentencePiece's own ids are never used. */
  pieces: z.array(z.string()),
  /** `separator` is absent until the model is tuned on context. */
  ids: z.object({ pad: id, start: id, end: id, unknown: id, separator: id.optional() }),
  /** Ids of added tokens, which are cut out of text whole. */
  added: z.array(id),
  /** The two model files. */
  source: z.base64(),
  target: z.base64(),
});
export type MarianJson = z.infer<typeof marianSchema>;

/** Chooses the target language of a multilingual model: ">>fra<< Hello". */
const LANGUAGE_TAG = /^>>.*?<</s;

export class MarianTokeniser implements Tokeniser {
  readonly size: number;
  readonly special: SpecialTokens;
  private readonly ids: Map<string, number>;
  private readonly models: Record<Side, SentencePiece>;
  private readonly unspoken: Set<number | undefined>;
  /** Splits text around tokens that are typed out. As in `transformers`, "</s>" is one; but "<sep>" never is. */
  private readonly typedTokens: RegExp;

  constructor(private readonly json: MarianJson) {
    const { pad, start, end, unknown, separator } = json.ids;
    this.size = json.pieces.length;
    // The padding's embedding is zero, so it makes a good mask; and it is never written, nor is a missing separator.
    this.special = { pad, start, end, mask: pad, separator: separator ?? pad };
    this.ids = new Map(json.pieces.map((piece, index) => [piece, index]));
    if (separator !== undefined) this.ids.delete(json.pieces[separator]);
    this.models = {
      source: new SentencePiece(fromBase64(json.source)),
      target: new SentencePiece(fromBase64(json.target)),
    };
    this.unspoken = new Set([pad, start, end, unknown, separator]);
    const typed = [pad, end, unknown, ...json.added].map((token) => json.pieces[token]);
    this.typedTokens = aroundTokens(typed);
  }

  encode(text: string, side: Side): number[] {
    const pieces = text.split(this.typedTokens).flatMap((part, index) => {
      if (index % 2 === 1) return part;
      const tag = LANGUAGE_TAG.exec(part) ?? [];
      return [...tag, ...this.models[side].encode(part.slice(tag[0]?.length))];
    });
    return pieces.map((piece) => this.ids.get(piece) ?? this.json.ids.unknown);
  }

  decode(ids: readonly number[]): string {
    const pieces = ids.filter((token) => !this.unspoken.has(token)).map((token) => this.piece(token));
    return this.models.target.join(pieces).trim();
  }

  piece(token: number): string {
    return this.json.pieces[token];
  }

  toJSON(): MarianJson {
    return this.json;
  }
}
