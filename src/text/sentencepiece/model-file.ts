/** The fields of a SentencePiece model file (a protocol buffer) that tokenising needs. */
import { InputError } from '../../base/errors';

export const PIECE_TYPE = { normal: 1, unknown: 2, control: 3, userDefined: 4, unused: 5, byte: 6 } as const;

export interface Piece {
  text: string;
  score: number;
  type: number;
}

export interface NormaliserSpec {
  /** The compiled replacement rules; empty for none. */
  rules: Uint8Array;
  addDummySpace: boolean;
  squeezeSpaces: boolean;
  escapeSpaces: boolean;
  spaceIsSuffix: boolean;
}

export interface SentencePieceModel {
  algorithm: 'unigram' | 'bpe';
  pieces: Piece[];
  byteFallback: boolean;
  normaliser: NormaliserSpec;
}

type Field = [id: number, value: number | Uint8Array];

const NOTHING = new Uint8Array();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const damagedModel = (): InputError => new InputError('this is not a whole SentencePiece model.');

/** A varint gives its number, and every other field its bytes. */
function fieldsOf(bytes: Uint8Array): Field[] {
  let at = 0;
  function varint(): number {
    for (let value = 0, scale = 1; at < bytes.length; scale *= 128) {
      value += (bytes[at] & 0x7f) * scale;
      if (bytes[at++] < 0x80) return value;
    }
    throw damagedModel();
  }
  function take(length: number): Uint8Array {
    if (!(at + length <= bytes.length)) throw damagedModel();
    return bytes.subarray(at, (at += length));
  }
  const fields: Field[] = [];
  while (at < bytes.length) {
    const key = varint();
    const [id, wireType] = [key >> 3, key & 7];
    if (wireType === 0) fields.push([id, varint()]);
    else if (wireType === 2) fields.push([id, take(varint())]);
    else if (wireType === 1 || wireType === 5) fields.push([id, take(wireType === 1 ? 8 : 4)]);
    else throw damagedModel();
  }
  return fields;
}

function bytesIn(value: Field[1] = NOTHING): Uint8Array {
  if (typeof value === 'number') throw damagedModel();
  return value;
}

const message = (value?: Field[1]): Map<number, Field[1]> => new Map(fieldsOf(bytesIn(value)));

function pieceOf(value: Field[1]): Piece {
  const fields = message(value);
  const score = bytesIn(fields.get(2));
  return {
    text: decoder.decode(bytesIn(fields.get(1))),
    score: score.length === 4 ? new DataView(score.buffer, score.byteOffset).getFloat32(0, true) : 0,
    type: Number(fields.get(3) ?? PIECE_TYPE.normal),
  };
}

/** The field numbers are those of sentencepiece_model.proto. */
export function parseSentencePieceModel(bytes: Uint8Array): SentencePieceModel {
  const fields = fieldsOf(bytes);
  const pieces = fields.filter(([id]) => id === 1).map(([, value]) => pieceOf(value));
  const parts = new Map(fields);
  if (!parts.has(2) || !parts.has(3) || pieces.length === 0) throw damagedModel();
  const [trainer, normaliser] = [message(parts.get(2)), message(parts.get(3))];
  const algorithm = trainer.get(3) ?? 1;
  if (algorithm !== 1 && algorithm !== 2)
    throw new InputError('this is a word or character model, and Segue reads unigram and BPE models.');
  return {
    algorithm: algorithm === 1 ? 'unigram' : 'bpe',
    pieces,
    byteFallback: trainer.get(35) === 1,
    normaliser: {
      rules: bytesIn(normaliser.get(2)),
      addDummySpace: normaliser.get(3) !== 0,
      squeezeSpaces: normaliser.get(4) !== 0,
      escapeSpaces: normaliser.get(5) !== 0,
      spaceIsSuffix: trainer.get(24) === 1,
    },
  };
}
