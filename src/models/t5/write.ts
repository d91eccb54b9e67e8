/** A T5, fine-tuned or not, as a folder that `transformers` loads. */
import { jsonFile, textFile, type OutputFile } from '../../formats/output-file';
import { t5Names } from '../../formats/toolkit-weights';
import type { T5Architecture } from '../../library/settings';
import { SEPARATOR_PIECE } from '../../text/marian-tokeniser';
import { SPACE_MARK } from '../../text/sentencepiece/normaliser';
import type { T5Json } from '../../text/t5-tokeniser';
import type { ModelFile } from '../weights/model-file';
import { readMe } from '../weights/read-me';
import { CONFIG, GENERATION_CONFIG, TOKENISER_CONFIG, weightsOutput } from '../weights/transformers-folder';
import { specialTokenIds, t5ConfigJson } from './config';

/** In the form of the `tokenizers` library. */
function tokeniserJson({ pieces, scores, rules, ids, added, keepsLastSpace }: T5Json): object {
  const token = (id: number, special: boolean): object => ({
    ...{ id, content: pieces[id], special },
    ...{ single_word: false, lstrip: false, rstrip: false, normalized: false },
  });
  const metaspace = { type: 'Metaspace', replacement: SPACE_MARK, add_prefix_space: true };
  const end = pieces[ids.end];
  const closed = (id: string): object[] => [
    { Sequence: { id, type_id: 0 } },
    { SpecialToken: { id: end, type_id: 0 } },
  ];
  return {
    version: '1.0',
    added_tokens: [
      ...added.unspoken.map((id) => token(id, true)),
      ...added.spoken.map((id) => token(id, false)),
      // Not special, so that `skip_special_tokens` leaves it in a multi-segment output.
      ...(ids.separator === undefined
        ? []
        : [{ ...token(ids.separator, false), content: SEPARATOR_PIECE, lstrip: true }]),
    ],
    normalizer: {
      type: 'Sequence',
      normalizers: [
        ...(rules ? [{ type: 'Precompiled', precompiled_charsmap: rules }] : []),
        { type: 'Replace', pattern: { Regex: ' {2,}' }, content: ' ' },
      ],
    },
    pre_tokenizer: keepsLastSpace
      ? metaspace
      : { type: 'Sequence', pretokenizers: [{ type: 'WhitespaceSplit' }, metaspace] },
    post_processor: {
      type: 'TemplateProcessing',
      single: closed('A'),
      pair: [...closed('A'), ...closed('B')],
      special_tokens: { [end]: { id: end, ids: [ids.end], tokens: [end] } },
    },
    decoder: metaspace,
    model: { type: 'Unigram', unk_id: ids.unknown, vocab: scores.map((score, id) => [pieces[id], score]) },
  };
}

export function t5FolderFiles(
  { description, weights }: ModelFile,
  architecture: T5Architecture,
  tokeniser: T5Json,
): OutputFile[] {
  const { pad, end } = tokeniser.ids;
  const ids = { pad, start: pad, end };
  return [
    jsonFile(CONFIG, t5ConfigJson({ ...description, architecture, ids })),
    jsonFile(GENERATION_CONFIG, { ...specialTokenIds(ids), max_length: architecture.maxTokens }),
    jsonFile(TOKENISER_CONFIG, {
      tokenizer_class: 'T5Tokenizer',
      model_max_length: architecture.maxTokens,
      extra_ids: tokeniser.pieces.filter((piece) => /^<extra_id_\d+>$/.test(piece)).length,
      clean_up_tokenization_spaces: tokeniser.closesUp,
    }),
    textFile('tokenizer.json', JSON.stringify(tokeniserJson(tokeniser))),
    readMe('T5', description),
    weightsOutput(weights, (name) => t5Names(name, architecture.activation === 'gated-gelu')),
  ];
}
