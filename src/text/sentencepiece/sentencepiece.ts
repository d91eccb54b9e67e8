/** Text to pieces and back, exactly as the SentencePiece library (Kudo and Richardson, 2018) does it. */
import { parseSentencePieceModel, PIECE_TYPE } from './model-file';
import { Normaliser, SPACE_MARK } from './normaliser';
import { PieceTrie } from './piece-trie';
import { bpeSegmenter, unigramSegmenter, type Segmenter } from './segment';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

const bytePiece = (byte: number): string => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`;

const inText = (type: number | undefined): boolean =>
  type === PIECE_TYPE.normal || type === PIECE_TYPE.userDefined;

export class SentencePiece {
  private readonly normaliser: Normaliser;
  private readonly segment: Segmenter;
  private readonly types: Map<string, number>;
  private readonly byteFallback: boolean;

  /** `bytes` is a model file, such as source.spm. */
  constructor(bytes: Uint8Array) {
    const { algorithm, pieces, byteFallback, normaliser } = parseSentencePieceModel(bytes);
    const userDefined = new PieceTrie(pieces.filter(({ type }) => type === PIECE_TYPE.userDefined));
    const userDefinedAt = (text: string, at: number): string | undefined =>
      userDefined.piecesAt(text, at).at(-1)?.text;
    const usable = pieces.filter(({ type }) => inText(type));
    this.normaliser = new Normaliser(normaliser, userDefinedAt);
    this.segment = algorithm === 'unigram' ? unigramSegmenter(usable) : bpeSegmenter(usable, userDefinedAt);
    this.types = new Map(pieces.map(({ text, type }) => [text, type]));
    this.byteFallback = byteFallback;
  }

  /** The pieces that text can be cut into. */
  pieces(): string[] {
    return [...this.types].filter(([, type]) => inText(type)).map(([text]) => text);
  }

  normalise(text: string): string {
    return this.normaliser.normalise(text);
  }

  /** A run of unknown characters is one piece, or its bytes where the model has pieces for them. */
  encode(text: string): string[] {
    const pieces: string[] = [];
    let afterUnknown = false;
    for (const piece of this.segment(this.normalise(text))) {
      const unknown = !inText(this.types.get(piece));
      if (unknown && this.byteFallback) pieces.push(...Array.from(encoder.encode(piece), bytePiece));
      else if (unknown && afterUnknown) pieces[pieces.length - 1] += piece;
      else pieces.push(piece);
      afterUnknown = unknown;
    }
    return pieces;
  }

  /** The pieces' text, with the space that a first or last piece may bring. */
  join(pieces: readonly string[]): string {
    let text = '';
    const bytes: number[] = [];
    const flush = (): string => (bytes.length > 0 ? decoder.decode(Uint8Array.from(bytes.splice(0))) : '');
    for (const piece of pieces) {
      const type = this.types.get(piece);
      if (type === PIECE_TYPE.byte) bytes.push(parseInt(piece.slice(3, 5), 16));
      else text += flush() + (type === PIECE_TYPE.control ? '' : piece);
    }
    return (text + flush()).replaceAll(SPACE_MARK, ' ');
  }
}
