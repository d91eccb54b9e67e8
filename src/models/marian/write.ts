/** A model that came from OPUS-MT, fine-tuned or not, as a folder that `transformers` loads. */
import { fromBase64 } from '../../base/base64';
import { writesContext } from '../../corpus/scheme';
import { marianNames } from '../../formats/toolkit-weights';
import type { MarianJson } from '../../text/marian-tokeniser';
import type { ModelDescription, ModelFile } from '../weights/model-file';
import { DEFAULT_BEAM, type ClassicArchitecture } from '../../library/settings';
import { marianConfigJson, MAX_POSITIONS, specialTokenIds } from './config';
import { VOCABULARY } from './vocabulary';
import { jsonFile, type OutputFile } from '../../formats/output-file';
import { readMe } from '../weights/read-me';
import { CONFIG, GENERATION_CONFIG, TOKENISER_CONFIG, weightsOutput } from '../weights/transformers-folder';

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

export function marianFolderFiles(
  { description, weights }: ModelFile,
  architecture: ClassicArchitecture,
  tokeniser: MarianJson,
): OutputFile[] {
  const { scheme } = description;
  const shapes = weights.shapes.map(({ name, shape }) => ({
    name,
    shape: name === 'output.bias' ? [1, ...shape] : shape,
  }));
  const { ids, pieces } = tokeniser;
  const unwritten = writesContext(scheme) ? [ids.pad] : [ids.pad, ids.separator ?? []].flat();
  return [
    jsonFile(CONFIG, marianConfigJson({ architecture, scheme, ids })),
    jsonFile(GENERATION_CONFIG, {
      ...specialTokenIds(ids),
      bad_words_ids: unwritten.map((id) => [id]),
      // Segue takes those tokens out before the softmax, as Marian does.
      renormalize_logits: true,
      num_beams: DEFAULT_BEAM,
      max_length: MAX_POSITIONS,
    }),
    jsonFile(TOKENISER_CONFIG, tokeniserConfig(tokeniser, description)),
    jsonFile(VOCABULARY, Object.fromEntries(pieces.map((piece, id) => [piece, id]))),
    { path: 'source.spm', content: [fromBase64(tokeniser.source)] },
    { path: 'target.spm', content: [fromBase64(tokeniser.target)] },
    readMe('Marian model', description),
    weightsOutput(weights, marianNames, shapes),
  ];
}
