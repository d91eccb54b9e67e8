/** A Marian folder as a model of ours. The small files are checked before the weights are asked for. */
import { usesSeparator } from '../../corpus/scheme';
import { fileError } from '../../base/errors';
import { elementCount } from '../../formats/safetensors';
import { marianNames } from '../../formats/toolkit-weights';
import type { ClassicArchitecture } from '../../library/settings';
import { convertWeights } from '../weights/convert';
import type { ModelFile } from '../weights/model-file';
import type { ModelFolder } from '../weights/model-folder';
import type { WeightSource } from '../weights/source';
import { nameOf, openTensors, tie } from '../weights/transformers-folder';
import { readMarianConfig } from './config';
import { readMarianTokeniser } from './vocabulary';

/** Some `tc-big` models hold a head that differs from the rest, and only the shared matrix translates. */
const EMBEDDINGS = [
  'model.shared.weight',
  'model.encoder.embed_tokens.weight',
  'model.decoder.embed_tokens.weight',
  'lm_head.weight',
];
const OUTPUT_BIAS = 'final_logits_bias';

/** Loose enough for a table that was stored in 16 bits. */
const POSITION_TOLERANCE = 0.01;

function areSinusoids(values: Float32Array, width: number): boolean {
  const half = width / 2;
  return values.every((value, index) => {
    const column = index % width;
    const angle = Math.floor(index / width) / 10_000 ** ((column % half) / half);
    return Math.abs(value - (column < half ? Math.sin(angle) : Math.cos(angle))) < POSITION_TOLERANCE;
  });
}

async function readWeights(folder: ModelFolder, architecture: ClassicArchitecture): Promise<WeightSource> {
  const { vocabulary, width } = architecture;
  const { theirs, fail } = await openTensors(folder);
  for (const [name, tensor] of theirs)
    if (name.endsWith('embed_positions.weight') && !areSinusoids(await tensor.read(), width))
      throw fail('it has learnt position embeddings, which Segue does not support.');
  for (const side of ['encoder', 'decoder'] as const)
    if (theirs.has(`model.${side}.layers.${architecture[`${side}Layers`]}.fc1.weight`))
      throw fail(`the weights do not match the configuration: they have more ${side} layers.`);

  tie(theirs, EMBEDDINGS);
  // Theirs is [1, vocabulary], or absent.
  const bias = theirs.get(OUTPUT_BIAS) ?? {
    shape: [vocabulary],
    read: async () => new Float32Array(vocabulary),
  };
  theirs.set(OUTPUT_BIAS, { ...bias, shape: [elementCount(bias.shape)] });
  return convertWeights(theirs, architecture, marianNames, fail);
}

/** `json` is its config.json. */
export async function readMarianFolder(folder: ModelFolder, json: unknown): Promise<ModelFile> {
  const config = readMarianConfig(folder, json);
  const { architecture, scheme } = config;
  const { tokeniser, ...directed } = await readMarianTokeniser(folder, config);
  if (usesSeparator(scheme) && tokeniser.ids.separator === undefined)
    throw fileError(folder.name, undefined, 'the model reads context, but its vocabulary has no <sep>.');
  return {
    description: { name: nameOf(folder), ...directed, architecture, scheme, tokeniser },
    weights: await readWeights(folder, architecture),
  };
}
