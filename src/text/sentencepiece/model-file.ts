/** The fields of a SentencePiece model file (a protocol buffer) that tokenising needs. */
import { PbfReader } from 'pbf';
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

const ALGORITHMS: Partial<Record<number, SentencePieceModel['algorithm']>> = { 1: 'unigram', 2: 'bpe' };

/** A piece may begin with a byte-order mark, which the reader's own strings drop. */
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const damagedModel = (): InputError => new InputError('this is not a whole SentencePiece model.');

/** The file as it is read. Below, the field numbers are those of sentencepiece_model.proto. */
interface Fields {
  pieces: Piece[];
  trainer?: { algorithm: number; byteFallback: boolean; spaceIsSuffix: boolean };
  normaliser?: Omit<NormaliserSpec, 'spaceIsSuffix'>;
}

function readPiece(field: number, piece: Piece, reader: PbfReader): void {
  if (field === 1) piece.text = decoder.decode(reader.readBytes());
  else if (field === 2) piece.score = reader.readFloat();
  else if (field === 3) piece.type = reader.readVarint();
}

function readTrainer(field: number, trainer: Required<Fields>['trainer'], reader: PbfReader): void {
  if (field === 3) trainer.algorithm = reader.readVarint();
  else if (field === 24) trainer.spaceIsSuffix = reader.readBoolean();
  else if (field === 35) trainer.byteFallback = reader.readBoolean();
}

function readNormaliser(field: number, normaliser: Required<Fields>['normaliser'], reader: PbfReader): void {
  if (field === 2) normaliser.rules = reader.readBytes();
  else if (field === 3) normaliser.addDummySpace = reader.readBoolean();
  else if (field === 4) normaliser.squeezeSpaces = reader.readBoolean();
  else if (field === 5) normaliser.escapeSpaces = reader.readBoolean();
}

function readModel(field: number, model: Fields, reader: PbfReader): void {
  if (field === 1)
    model.pieces.push(reader.readMessage(readPiece, { text: '', score: 0, type: PIECE_TYPE.normal }));
  else if (field === 2)
    model.trainer = reader.readMessage(readTrainer, {
      algorithm: 1,
      byteFallback: false,
      spaceIsSuffix: false,
    });
  else if (field === 3)
    model.normaliser = reader.readMessage(readNormaliser, {
      rules: new Uint8Array(),
      addDummySpace: true,
      squeezeSpaces: true,
      escapeSpaces: true,
    });
}

function readFields(bytes: Uint8Array): Fields {
  const reader = new PbfReader(bytes);
  try {
    const fields = reader.readFields(readModel, { pieces: [] });
    if (reader.pos === bytes.length) return fields;
  } catch {
    // The reader's own errors speak of varints and offsets.
  }
  throw damagedModel();
}

export function parseSentencePieceModel(bytes: Uint8Array): SentencePieceModel {
  const { pieces, trainer, normaliser } = readFields(bytes);
  if (!trainer || !normaliser || pieces.length === 0) throw damagedModel();
  const algorithm = ALGORITHMS[trainer.algorithm];
  if (!algorithm)
    throw new InputError('this is a word or character model, and Segue reads unigram and BPE models.');
  const { byteFallback, spaceIsSuffix } = trainer;
  return { algorithm, pieces, byteFallback, normaliser: { ...normaliser, spaceIsSuffix } };
}
