/** A T5 folder as a model of ours. The small files are checked before the weights are asked for. */
import { fileError } from '../../base/errors';
import { usesSeparator } from '../../corpus/scheme';
import { t5Names } from '../../formats/toolkit-weights';
import type { T5Architecture } from '../../library/settings';
import { SEPARATOR_PIECE } from '../../text/marian-tokeniser';
import type { T5Json } from '../../text/t5-tokeniser';
import { convertWeights } from '../weights/convert';
import type { ModelFile } from '../weights/model-file';
import { folderError, type ModelFolder } from '../weights/model-folder';
import type { WeightSource } from '../weights/source';
import { CONFIG, nameOf, openTensors, tie } from '../weights/transformers-folder';
import { readT5Config } from './config';
import { readT5Tokeniser } from './vocabulary';

const EMBEDDINGS = ['shared.weight', 'encoder.embed_tokens.weight', 'decoder.embed_tokens.weight'];
const HEAD = 'lm_head.weight';

async function readWeights(folder: ModelFolder, architecture: T5Architecture): Promise<WeightSource> {
  const { theirs, fail } = await openTensors(folder);
  const gated = architecture.activation === 'gated-gelu';
  for (const side of ['encoder', 'decoder'] as const)
    if (theirs.has(`${side}.block.${architecture[`${side}Layers`]}.layer.0.layer_norm.weight`))
      throw fail(`the weights do not match the configuration: they have more ${side} layers.`);
  tie(theirs, architecture.tiedOutput ? [...EMBEDDINGS, HEAD] : EMBEDDINGS);
  return convertWeights(theirs, architecture, (name) => t5Names(name, gated), fail);
}

/** A T5 that was tuned with a separator is exported with it as the last of its added tokens. */
function withSeparatorBack(folder: ModelFolder, tokeniser: T5Json): T5Json {
  const { pieces, ids, added } = tokeniser;
  const separator = pieces.length - 1;
  if (pieces[separator] !== SEPARATOR_PIECE)
    throw fileError(
      folder.name,
      undefined,
      'the model reads context, but its vocabulary does not end with <sep>.',
    );
  const spoken = added.spoken.filter((id) => id !== separator);
  return {
    ...tokeniser,
    pieces: pieces.slice(0, -1),
    ids: { ...ids, separator },
    added: { ...added, spoken },
  };
}

/** `json` is its config.json. */
export async function readT5Folder(folder: ModelFolder, json: unknown): Promise<ModelFile> {
  const { ids, ...described } = readT5Config(folder, json);
  const plain = await readT5Tokeniser(folder, described.architecture.vocabulary);
  const tokeniser = usesSeparator(described.scheme) ? withSeparatorBack(folder, plain) : plain;
  const { pad, end } = tokeniser.ids;
  if (ids.pad !== pad || ids.start !== pad || ids.end !== end)
    throw folderError(
      folder,
      CONFIG,
      `its special tokens do not match the tokeniser: padding and the decoder's start must be ${pad}, and the end ${end}.`,
    );
  return {
    description: { name: nameOf(folder), ...described, tokeniser },
    weights: await readWeights(folder, described.architecture),
  };
}
