/** A model that Sockeye 3 trained on an export of ours. Its architecture is read from Sockeye's own record. */
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { fileError } from '../../base/errors';
import { fromSockeyeNames, separateKeysAndValues } from '../../formats/toolkit-weights';
import { readTorchFile } from '../../formats/torch/read-torch-file';
import { loadDictionaries, loadTokeniser } from '../../text/load-tokeniser';
import { asLazy } from '../../formats/safetensors';
import { convertWeights } from '../weights/convert';
import type { ModelFile } from '../weights/model-file';
import { checkArchitecture, parameterShapes } from '../model-size';
import { classicArchitectureSchema, type ClassicArchitecture } from '../../library/settings';
import { MODEL_MANIFEST, modelManifestSchema, readManifest } from './cluster-manifest';
import { vocabularySchema } from '../marian/vocabulary';
import {
  checked,
  folderError,
  inFile,
  readJsonFile,
  readRequired,
  type ModelFolder,
} from '../weights/model-folder';
import { SockeyeTokens } from './tokens';

export const SOCKEYE_CONFIG = 'config';
export const SOCKEYE_WEIGHTS = 'params.best';
export const SOCKEYE_VOCABULARY = 'vocab.src.0.json';

const count = z.number().int().positive();

const stackSchema = z.looseObject({
  model_size: count,
  attention_heads: count,
  feed_forward_num_hidden: count,
  num_layers: count.max(100),
  act_type: z.string(),
});

const configSchema = z.looseObject({
  vocab_source_size: count,
  config_encoder: stackSchema,
  config_decoder: stackSchema,
});

/** Sockeye's defaults, which are all that our Transformer has. */
const MODEL_SETTINGS = { weight_tying_type: 'src_trg_softmax', lhuc: false };
const STACK_SETTINGS = {
  positional_embedding_type: 'fixed',
  preprocess_sequence: 'n',
  postprocess_sequence: 'dr',
  decoder_type: 'transformer',
  use_glu: false,
  use_lhuc: false,
};
const ACTIVATIONS = new Map([
  ['relu', 'relu'],
  ['swish1', 'swish'],
]);

async function readArchitecture(folder: ModelFolder): Promise<ClassicArchitecture> {
  const yaml = parseDocument(new TextDecoder().decode(await readRequired(folder, SOCKEYE_CONFIG)));
  if (yaml.errors.length > 0)
    throw folderError(folder, SOCKEYE_CONFIG, 'this is not YAML, or it is cut short.');
  const config = checked(folder, SOCKEYE_CONFIG, yaml.toJS(), configSchema);
  const { config_encoder: encoder, config_decoder: decoder } = config;

  function insistOn(found: Record<string, unknown>, wanted: object): void {
    for (const [key, value] of Object.entries(wanted))
      if (key in found && found[key] !== value)
        throw folderError(
          folder,
          SOCKEYE_CONFIG,
          `${key} is ${JSON.stringify(found[key])}, and Segue needs ${JSON.stringify(value)}.`,
        );
  }
  const { model_size, attention_heads, feed_forward_num_hidden } = encoder;
  const act_type = ACTIVATIONS.has(encoder.act_type) ? encoder.act_type : 'relu';
  insistOn(config, MODEL_SETTINGS);
  for (const stack of [encoder, decoder])
    insistOn(stack, { ...STACK_SETTINGS, model_size, attention_heads, feed_forward_num_hidden, act_type });

  const described = {
    width: model_size,
    heads: attention_heads,
    feedForward: feed_forward_num_hidden,
    encoderLayers: encoder.num_layers,
    decoderLayers: decoder.num_layers,
    norm: 'pre',
    activation: ACTIVATIONS.get(act_type),
    vocabulary: config.vocab_source_size,
  };
  const architecture = checked(folder, SOCKEYE_CONFIG, described, classicArchitectureSchema);
  inFile(folder, SOCKEYE_CONFIG, () => checkArchitecture(architecture));
  return architecture;
}

export async function readSockeyeFolder(folder: ModelFolder): Promise<ModelFile> {
  if (!(await folder.read(MODEL_MANIFEST)))
    throw fileError(
      folder.name,
      undefined,
      `this Sockeye model has no ${MODEL_MANIFEST}, so its tokeniser is not known. Use the copy in results/models of an export for a cluster.`,
    );
  const { name, languages, scheme, tokeniser } = await readManifest(
    folder,
    MODEL_MANIFEST,
    modelManifestSchema,
  );
  const architecture = await readArchitecture(folder);
  await loadDictionaries(tokeniser);
  const { names: tokens } = new SockeyeTokens(loadTokeniser(tokeniser));
  const ids = await readJsonFile(folder, SOCKEYE_VOCABULARY, vocabularySchema);
  if (tokens.length !== architecture.vocabulary || tokens.some((token, id) => ids.get(token) !== id))
    throw folderError(
      folder,
      SOCKEYE_VOCABULARY,
      `the vocabulary does not match the tokeniser in ${MODEL_MANIFEST}. Train with the exported vocab.json.`,
    );

  const theirs = readTorchFile(
    await readRequired(folder, SOCKEYE_WEIGHTS),
    `${folder.name}/${SOCKEYE_WEIGHTS}`,
  );
  const names = parameterShapes(architecture).map((parameter) => parameter.name);
  const tensors = inFile(folder, SOCKEYE_WEIGHTS, () => fromSockeyeNames(theirs, names));
  for (const [key, tensor] of tensors)
    if (key.endsWith('keyValue.weight')) tensors.set(key, separateKeysAndValues(tensor, architecture.heads));
  const fail = (cause: string): Error => folderError(folder, SOCKEYE_WEIGHTS, cause);
  return {
    description: { name, languages, architecture, scheme, tokeniser },
    weights: convertWeights(asLazy(tensors), architecture, (ours) => [ours], fail),
  };
}
