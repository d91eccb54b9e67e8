/** A Hugging Face folder as a model of ours. The small files are checked before the weights are asked for. */
import { fileError, InputError } from '../../base/errors';
import { baseName } from '../../formats/input-file';
import { readSafetensors, type NamedTensor, type Tensors } from '../../formats/safetensors';
import { renameWeights } from '../../formats/toolkit-weights';
import { readTorchFile } from '../../formats/torch/read-torch-file';
import type { ModelFile } from '../weights/model-file';
import { parameterShapes } from '../model-size';
import type { ClassicArchitecture } from '../../library/settings';
import { readMarianConfig } from './config';
import { readMarianTokeniser } from './vocabulary';
import { checkTensors, inFile, type ModelFolder } from '../weights/model-folder';

export const SAFETENSORS = 'model.safetensors';
const PYTORCH = 'pytorch_model.bin';

/** One matrix goes by all these names, and a file keeps any of them. */
const EMBEDDINGS = [
  'model.shared.weight',
  'model.encoder.embed_tokens.weight',
  'model.decoder.embed_tokens.weight',
  'lm_head.weight',
];

/** Loose enough for a table that was stored in 16 bits. */
const POSITION_TOLERANCE = 0.01;

async function readWeights(folder: ModelFolder): Promise<{ path: string; theirs: Tensors }> {
  for (const path of [SAFETENSORS, PYTORCH]) {
    const [bytes, name] = [await folder.read(path), `${folder.name}/${path}`];
    if (!bytes) continue;
    if (new TextDecoder().decode(bytes.subarray(0, 40)).includes('git-lfs'))
      throw fileError(name, undefined, 'this only points to the weights. Fetch them with "git lfs pull".');
    return {
      path,
      theirs: path === PYTORCH ? readTorchFile(bytes, name) : readSafetensors(bytes, name).tensors,
    };
  }
  throw fileError(folder.name, undefined, `it has neither ${SAFETENSORS} nor ${PYTORCH}.`);
}

function sameValues({ values: a }: NamedTensor, { values: b }: NamedTensor): boolean {
  if (a.length !== b.length) return false;
  if (a.buffer === b.buffer && a.byteOffset === b.byteOffset) return true;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function areSinusoids({ values }: NamedTensor, width: number): boolean {
  const half = width / 2;
  return values.every((value, index) => {
    const column = index % width;
    const angle = Math.floor(index / width) / 10_000 ** ((column % half) / half);
    return Math.abs(value - (column < half ? Math.sin(angle) : Math.cos(angle))) < POSITION_TOLERANCE;
  });
}

function ourTensors(theirs: Tensors, architecture: ClassicArchitecture): Tensors {
  const { vocabulary, width } = architecture;
  const [embedding, ...copies] = EMBEDDINGS.flatMap((name) => theirs.get(name) ?? []);
  if (!copies.every((copy) => sameValues(copy, embedding)))
    throw new InputError('its embeddings and output layer are not one matrix, which Segue does not support.');
  for (const [name, tensor] of theirs)
    if (name.endsWith('embed_positions.weight') && !areSinusoids(tensor, width))
      throw new InputError('it has learnt position embeddings, which Segue does not support.');
  for (const side of ['encoder', 'decoder'] as const)
    if (theirs.has(`model.${side}.layers.${architecture[`${side}Layers`]}.fc1.weight`))
      throw new InputError(`the weights do not match the configuration: they have more ${side} layers.`);

  const whole = new Map([
    ['final_logits_bias', { shape: [vocabulary], values: new Float32Array(vocabulary) }],
    ...theirs,
  ]);
  if (embedding) whole.set(EMBEDDINGS[0], embedding);
  const names = parameterShapes(architecture).map(({ name }) => name);
  return checkTensors(renameWeights('marian', whole, names), architecture);
}

export async function readMarianFolder(folder: ModelFolder): Promise<ModelFile> {
  const config = await readMarianConfig(folder);
  const { architecture, scheme } = config;
  const { tokeniser, languages } = await readMarianTokeniser(folder, config);
  if (scheme.kind !== 'sentence' && tokeniser.ids.separator === undefined)
    throw fileError(folder.name, undefined, 'the model reads context, but its vocabulary has no <sep>.');
  const { path, theirs } = await readWeights(folder);
  const name = baseName(folder.name).replace(/\.zip$/i, '');
  return {
    description: { name, languages, architecture, scheme, tokeniser },
    tensors: inFile(folder, path, () => ourTensors(theirs, architecture)),
  };
}
