/** A model that came from OPUS-MT, fine-tuned or not, as a folder that `transformers` loads. */
import { fromBase64 } from '../../base/base64';
import { InputError } from '../../base/errors';
import { schemeName, type Scheme } from '../../corpus/scheme';
import { bytesOf, safetensorsHeader, type Tensors } from '../../formats/safetensors';
import { toMarianNames } from '../../formats/toolkit-weights';
import { marianSchema, type MarianJson } from '../../text/marian-tokeniser';
import { inChunks } from '../../library/library';
import type { ModelDescription, ModelFile } from '../weights/model-file';
import { DEFAULT_BEAM } from '../../library/settings';
import { CONFIG, marianConfigJson, MAX_POSITIONS, specialTokenIds } from './config';
import { TOKENISER_CONFIG, VOCABULARY } from './vocabulary';
import { jsonFile, textFile, type OutputFile } from '../../formats/output-file';
import { SAFETENSORS } from './read';

const USAGE: Record<Scheme['kind'], string> = {
  sentence: 'Give it one sentence at a time.',
  'multi-segment':
    'Give it `CONTEXT <sep> SENTENCE`, with `<sep>` after each sentence of context, and keep what follows the last `<sep>` of its output.',
  source: 'Give it `CONTEXT <sep> SENTENCE`, where the context is the source sentences before this one.',
  target:
    'Give it `CONTEXT <sep> SENTENCE`, where the context is the translations before this one. Tokenise the context as target text.',
};

function* weightsFile(tensors: Tensors): Generator<Uint8Array> {
  yield safetensorsHeader(
    [...tensors].map(([name, { shape }]) => ({ name, shape })),
    { format: 'pt' },
  );
  for (const { values } of tensors.values()) yield* inChunks(bytesOf(values));
}

function tokeniserConfig({ pieces, ids, added }: MarianJson, { languages }: ModelDescription): object {
  const token = (id: number, special: boolean): [number, object] => [
    id,
    { content: pieces[id], special, normalized: false },
  ];
  // The separator is not special, so that `skip_special_tokens` leaves it in a multi-segment output.
  const ordinary = ids.separator === undefined ? added : [...added, ids.separator];
  return {
    tokenizer_class: 'MarianTokenizer',
    source_lang: languages?.source,
    target_lang: languages?.target,
    model_max_length: MAX_POSITIONS,
    separate_vocabs: false,
    clean_up_tokenization_spaces: false,
    added_tokens_decoder: Object.fromEntries([
      ...[ids.end, ids.unknown, ids.pad].map((id) => token(id, true)),
      ...ordinary.map((id) => token(id, false)),
    ]),
  };
}

export function marianFolderFiles({ description, tensors }: ModelFile): OutputFile[] {
  const { name, architecture, scheme } = description;
  const tokeniser = marianSchema.safeParse(description.tokeniser).data;
  if (!tokeniser || architecture.family)
    throw new InputError(
      `“${name}” has a tokeniser of Segue's own, which transformers cannot load. Only a model that came from a Hugging Face folder, or was fine-tuned from one, can become one.`,
    );
  const { ids, pieces } = tokeniser;
  const unwritten = scheme.kind === 'multi-segment' ? [ids.pad] : [ids.pad, ids.separator ?? []].flat();
  return [
    jsonFile(CONFIG, marianConfigJson({ architecture, scheme, ids })),
    jsonFile('generation_config.json', {
      ...specialTokenIds(ids),
      bad_words_ids: unwritten.map((id) => [id]),
      num_beams: DEFAULT_BEAM,
      max_length: MAX_POSITIONS,
    }),
    jsonFile(TOKENISER_CONFIG, tokeniserConfig(tokeniser, description)),
    jsonFile(VOCABULARY, Object.fromEntries(pieces.map((piece, id) => [piece, id]))),
    { path: 'source.spm', content: [fromBase64(tokeniser.source)] },
    { path: 'target.spm', content: [fromBase64(tokeniser.target)] },
    textFile(
      'README.md',
      `A ${schemeName(scheme)} Marian model, exported from Segue. ${USAGE[scheme.kind]}\n`,
    ),
    { path: SAFETENSORS, content: weightsFile(toMarianNames(tensors)) },
  ];
}
