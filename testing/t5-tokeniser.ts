import { toBase64 } from '../src/base/base64';
import { parseSentencePieceModel, PIECE_TYPE } from '../src/text/sentencepiece/model-file';
import { marianFiles, type Files } from './marian';

/** Like a real T5's, it is larger than the tokeniser's. */
export const TINY_T5_VOCABULARY = 384;

/** The tokeniser files of a tiny T5, laid out as t5-small's, with the pieces of the Marian fixture. */
export function t5TokeniserFiles(): Files {
  const models = ['source.spm', 'target.spm'].map((name) => parseSentencePieceModel(marianFiles()[name]!));
  const normal = models.flatMap(({ pieces }) => pieces).filter(({ type }) => type === PIECE_TYPE.normal);
  const [first, last] = [
    ['<pad>', '</s>', '<unk>'],
    ['<extra_id_1>', '<extra_id_0>'],
  ];
  const vocab = [
    ...first.map((piece) => [piece, 0]),
    ...new Map(normal.map(({ text, score }) => [text, score])),
    ...last.map((piece) => [piece, 0]),
  ];
  const tokeniser = {
    added_tokens: [...first, ...last].map((content) => ({
      id: vocab.findIndex(([piece]) => piece === content),
      content,
      special: true,
    })),
    normalizer: { type: 'Precompiled', precompiled_charsmap: toBase64(models[0].normaliser.rules) },
    pre_tokenizer: { type: 'Sequence', pretokenizers: [{ type: 'WhitespaceSplit' }, { type: 'Metaspace' }] },
    model: { unk_id: 2, vocab },
  };
  return { 'tokenizer.json': new TextEncoder().encode(JSON.stringify(tokeniser)) };
}
