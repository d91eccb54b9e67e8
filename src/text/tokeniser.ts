/** Ids that no text can produce: a user's literal "<sep>" is tokenised like any other word. */
export interface SpecialTokens {
  pad: number;
  /** Stands in for a masked token. */
  mask: number;
  /** The decoder's first input. */
  start: number;
  end: number;
  separator: number;
}

export type Side = 'source' | 'target';

export interface Tokeniser {
  readonly size: number;
  readonly special: SpecialTokens;
  /** The curly quotes that its model learnt to read as they are, so that they are not made plain. */
  readonly curlySource?: readonly string[];
  /** The ids of one sentence, with no special token. */
  encode(text: string, side: Side): number[];
  /** Text from ids; special tokens give nothing. */
  decode(ids: readonly number[]): string;
  /** A readable form of one token, for display. */
  piece(id: number): string;
  /** What a model file stores to rebuild this tokeniser. */
  toJSON(): unknown;
}
