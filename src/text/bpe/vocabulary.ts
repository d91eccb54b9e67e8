/** Token ids: the special tokens, then the 256 bytes, then learnt pieces. Any text has ids, through its bytes. */
import { InputError } from '../../base/errors';
import type { SpecialTokens } from '../tokeniser';

export const SPECIAL: SpecialTokens = { pad: 0, mask: 1, start: 2, end: 3, separator: 4 };
const SPECIAL_NAMES = ['<pad>', '<mask>', '<s>', '</s>', '<sep>'];
const FIRST_BYTE = SPECIAL_NAMES.length;
const FIRST_PIECE = FIRST_BYTE + 256;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** UTF-8, but half a surrogate pair gets its three bytes too (WTF-8) rather than becoming U+FFFD. */
function bytesOf(character: string): number[] {
  const code = character.codePointAt(0) ?? 0;
  if (code < 0xd800 || code > 0xdfff) return [...encoder.encode(character)];
  return [0xed, 0x80 | ((code >> 6) & 0x3f), 0x80 | (code & 0x3f)];
}

function textOf(bytes: readonly number[]): string {
  let text = '';
  let start = 0;
  for (let i = 0; i + 2 < bytes.length; i++) {
    if (bytes[i] !== 0xed || bytes[i + 1] >> 5 !== 0b101 || bytes[i + 2] >> 6 !== 0b10) continue;
    text += decoder.decode(Uint8Array.from(bytes.slice(start, i)));
    text += String.fromCharCode(0xd000 | ((bytes[i + 1] & 0x3f) << 6) | (bytes[i + 2] & 0x3f));
    start = i + 3;
  }
  return start === bytes.length ? text : text + decoder.decode(Uint8Array.from(bytes.slice(start)));
}

/** How many learnt pieces fit in a vocabulary of this size. */
export function roomForPieces(vocabularySize: number): number {
  if (!Number.isInteger(vocabularySize) || vocabularySize < FIRST_PIECE)
    throw new InputError(
      `A vocabulary needs at least ${FIRST_PIECE} entries, for the special tokens and the bytes; ${vocabularySize} is too few.`,
    );
  return vocabularySize - FIRST_PIECE;
}

export class Vocabulary {
  readonly size: number;
  private readonly ids: Map<string, number>;

  constructor(readonly pieces: readonly string[]) {
    this.size = FIRST_PIECE + pieces.length;
    this.ids = new Map(pieces.map((piece, index) => [piece, FIRST_PIECE + index]));
  }

  has(piece: string): boolean {
    return this.ids.has(piece);
  }

  /** The piece's id, or else its characters' ids, or else their bytes'. */
  spell(piece: string): number[] {
    const id = this.ids.get(piece);
    if (id !== undefined) return [id];
    return [...piece].flatMap(
      (character) => this.ids.get(character) ?? bytesOf(character).map((byte) => FIRST_BYTE + byte),
    );
  }

  /** The tokens' texts, end to end. Bytes that spell no character give U+FFFD. */
  join(ids: readonly number[]): string {
    let text = '';
    const bytes: number[] = [];
    for (const id of ids) {
      if (id >= FIRST_PIECE) text += textOf(bytes.splice(0)) + (this.pieces[id - FIRST_PIECE] ?? '');
      else if (id >= FIRST_BYTE) bytes.push(id - FIRST_BYTE);
    }
    return text + textOf(bytes);
  }

  /** A token for display: a space is ▁, and a byte that is not printable is like <0xC3>. */
  label(id: number): string {
    if (id < FIRST_BYTE) return SPECIAL_NAMES[id];
    const byte = id - FIRST_BYTE;
    if (id < FIRST_PIECE && (byte < 0x20 || byte > 0x7e))
      return `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`;
    return this.join([id]).replaceAll(' ', '▁');
  }
}
