/**
 * T5's tokeniser, as `AutoTokenizer` of `transformers` has it. That runs a SentencePiece model through the
 * `tokenizers` library, which differs from SentencePiece in small ways: it applies the rules to one grapheme at a
 * time, cuts each word alone, and sums scores in 64 bits.
 */
import { z } from 'zod';
import { fromBase64 } from '../base/base64';
import { cached } from './cached';
import { PIECE_TYPE } from './sentencepiece/model-file';
import { SPACE_MARK } from './sentencepiece/normaliser';
import { Rules } from './sentencepiece/rules';
import { unigramSegmenter, type Segmenter } from './sentencepiece/segment';
import type { SpecialTokens, Tokeniser } from './tokeniser';
import { aroundTokens } from './typed-tokens';

const id = z.number().int().min(0);

export const t5Schema = z.object({
  kind: z.literal('t5'),
  /** The model's vocabulary. It is rounded up, so its last ids have no piece. */
  size: z.number().int().min(1),
  /** By id. */
  pieces: z.array(z.string()),
  /** The log-probabilities of the pieces that words are cut into, which come first. */
  scores: z.array(z.number()),
  /** SentencePiece's compiled replacement rules. */
  rules: z.base64(),
  /** `separator` is absent until the model is tuned with one. */
  ids: z.object({ pad: id, end: id, unknown: id, separator: id.optional() }),
  /** Ids that are cut out of text whole. The `unspoken` ones, such as <extra_id_0>, decode to nothing. */
  added: z.object({ spoken: z.array(id), unspoken: z.array(id) }),
  /** Whether a space at the end of a text is a token, as in Flan-T5. */
  keepsLastSpace: z.boolean(),
  /** Whether decoding closes up the space before punctuation and English clitics. */
  closesUp: z.boolean(),
});
export type T5Json = z.infer<typeof t5Schema>;

const GRAPHEMES = new Intl.Segmenter(undefined, { granularity: 'grapheme' });
/** A longer grapheme meets the rules one character at a time. */
const LONGEST_GRAPHEME_BYTES = 5;
const JOINING = /[\p{M}\p{C}\p{Grapheme_Extend}\p{Emoji_Modifier}\u0e33\u0eb3]/u;
const BEFORE_SPACE = /(?= )/;
const BEFORE_MARK = new RegExp(`(?=${SPACE_MARK})`);
/** In this order. */
const CLOSED_UP = [' .', ' ?', ' !', ' ,', " ' ", " n't", " 'm", " 's", " 've", " 're"];

const encoder = new TextEncoder();

function normalised(rules: Rules, text: string): string {
  const replacement = (part: string): string | undefined => {
    const bytes = encoder.encode(part);
    return bytes.length > LONGEST_GRAPHEME_BYTES ? undefined : rules.at(bytes, 0, 'shortest')?.text;
  };
  const byCharacter = (grapheme: string): string =>
    Array.from(grapheme, (character) => replacement(character) ?? character).join('');
  // Finding graphemes is slow, and most words have none of several characters.
  if (!JOINING.test(text)) return byCharacter(text);
  return Array.from(
    GRAPHEMES.segment(text),
    ({ segment }) => replacement(segment) ?? byCharacter(segment),
  ).join('');
}

export class T5Tokeniser implements Tokeniser {
  readonly size: number;
  readonly special: SpecialTokens;
  private readonly ids: Map<string, number>;
  private readonly unspoken: Set<number>;
  /** As in `transformers`, a typed "</s>" or "<extra_id_0>" is that token. */
  private readonly typedTokens: RegExp;
  private readonly normalise: (word: string) => string;
  private readonly segment: Segmenter;

  constructor(private readonly json: T5Json) {
    const { pieces, scores, added } = json;
    const { pad, end, unknown, separator = pad } = json.ids;
    this.size = json.size;
    // The decoder starts from padding. Padding is never written, so it stands in for a missing separator.
    this.special = { pad, start: pad, end, mask: pad, separator };
    this.ids = new Map(pieces.map((piece, index) => [piece, index]));
    this.unspoken = new Set([pad, end, unknown, ...added.unspoken]);
    this.typedTokens = aroundTokens([...this.unspoken, ...added.spoken].map((token) => pieces[token]));
    const rules = new Rules(fromBase64(json.rules));
    this.normalise = cached((word) => normalised(rules, word));
    const scored = scores.map((score, index) => ({ text: pieces[index], score, type: PIECE_TYPE.normal }));
    this.segment = unigramSegmenter(scored, 64);
  }

  /** Each begins with the mark that stands for a space. */
  private words(text: string): string[] {
    const normal = text.split(BEFORE_SPACE).map(this.normalise).join('');
    const stretches = this.json.keepsLastSpace
      ? [normal.replace(/ +/g, SPACE_MARK)]
      : normal.split(/\p{White_Space}/u);
    return stretches
      .filter((stretch) => stretch !== '')
      .flatMap((stretch) =>
        (stretch.startsWith(SPACE_MARK) ? stretch : SPACE_MARK + stretch).split(BEFORE_MARK),
      );
  }

  encode(text: string): number[] {
    const { unknown } = this.json.ids;
    const idOf = (piece: string): number => this.ids.get(piece) ?? unknown;
    // A run of unknown characters is one token.
    const cut = (word: string): number[] =>
      this.segment(word)
        .map(idOf)
        .filter((token, at, tokens) => token !== unknown || tokens[at - 1] !== unknown);
    return text
      .split(this.typedTokens)
      .flatMap((part, index) => (index % 2 === 1 ? idOf(part) : this.words(part).flatMap(cut)));
  }

  decode(ids: readonly number[]): string {
    let text = ids.map((token) => (this.unspoken.has(token) ? '' : (this.json.pieces[token] ?? ''))).join('');
    text = text.replaceAll(SPACE_MARK, ' ').replace(/^ /, '');
    if (this.json.closesUp) for (const loose of CLOSED_UP) text = text.replaceAll(loose, loose.trim());
    return text.trim();
  }

  piece(token: number): string {
    if (token === this.json.ids.separator) return '<sep>';
    return this.json.pieces[token] ?? `<unused_${token}>`;
  }

  toJSON(): T5Json {
    return this.json;
  }
}
