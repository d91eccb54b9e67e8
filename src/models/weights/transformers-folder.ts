/** What every model's folder has in common when `transformers` saves it, whatever the family. */
import { z } from 'zod';
import { fileError } from '../../base/errors';
import { baseName } from '../../formats/input-file';
import type { OutputFile } from '../../formats/output-file';
import { asLazy, openSafetensors, type LazyTensors } from '../../formats/safetensors';
import { readTorchFile } from '../../formats/torch/read-torch-file';
import { type Architecture } from '../../library/settings';
import type { ParameterShape } from '../families/sizing';
import { checkArchitecture, countParameters } from '../model-size';
import type { Fail } from './convert';
import { checked, folderError, inFile, readJsonFile, type ModelFolder } from './model-folder';
import { weightsFile, type WeightSource } from './source';

export const CONFIG = 'config.json';
export const GENERATION_CONFIG = 'generation_config.json';
export const TOKENISER_CONFIG = 'tokenizer_config.json';
export const SAFETENSORS = 'model.safetensors';
export const SHARD_INDEX = 'model.safetensors.index.json';
export const PYTORCH = 'pytorch_model.bin';

/** WebAssembly has 4 GiB in all, and a translation needs room of its own. */
const MAX_WEIGHT_BYTES = 3.5 * 2 ** 30;

const indexSchema = z.object({
  weight_map: z.record(
    z.string(),
    z.string().regex(/^\w[\w.-]*$/, "a shard's name is that of a file beside it"),
  ),
});

/** In the cache of `transformers`, a model's folder is models--OWNER--NAME/snapshots/REVISION. */
export function nameOf({ name }: ModelFolder): string {
  return /models--[^/]+--([^/]+)\/snapshots\/\w+$/.exec(name)?.[1] ?? baseName(name).replace(/\.zip$/i, '');
}

/** What a configuration describes, if it can run here. */
export function runnable<A extends Architecture>(
  folder: ModelFolder,
  described: unknown,
  schema: z.ZodType<A>,
): A {
  const architecture = checked(folder, CONFIG, described, schema);
  inFile(folder, CONFIG, () => checkArchitecture(architecture));
  const bytes = 4 * countParameters(architecture);
  const gigabytes = (count: number): string => `${(count / 1e9).toFixed(1)} GB`;
  if (bytes > MAX_WEIGHT_BYTES)
    throw folderError(
      folder,
      CONFIG,
      `this model is too large: its weights take ${gigabytes(bytes)}, and WebAssembly's 4 GiB of memory have room for ${gigabytes(MAX_WEIGHT_BYTES)}.`,
    );
  return architecture;
}

async function openShards(folder: ModelFolder): Promise<LazyTensors> {
  const { weight_map: shardOf } = await readJsonFile(folder, SHARD_INDEX, indexSchema);
  const tensors: LazyTensors = new Map();
  for (const path of new Set(Object.values(shardOf))) {
    const shard = await folder.open(path);
    if (!shard) throw fileError(folder.name, undefined, `the file ${path} is missing.`);
    for (const [name, tensor] of await openSafetensors(shard))
      if (shardOf[name] === path) tensors.set(name, tensor);
  }
  return tensors;
}

/** The folder's tensors by their own names, and how to report a fault in them. */
export async function openTensors(folder: ModelFolder): Promise<{ theirs: LazyTensors; fail: Fail }> {
  const failIn =
    (path: string): Fail =>
    (cause) =>
      folderError(folder, path, cause);
  const single = await folder.open(SAFETENSORS);
  if (single) return { theirs: await openSafetensors(single), fail: failIn(SAFETENSORS) };
  if (await folder.open(SHARD_INDEX)) return { theirs: await openShards(folder), fail: failIn(SHARD_INDEX) };
  const pickled = await folder.read(PYTORCH);
  if (!pickled) throw fileError(folder.name, undefined, `it has neither ${SAFETENSORS} nor ${PYTORCH}.`);
  return { theirs: asLazy(readTorchFile(pickled, `${folder.name}/${PYTORCH}`)), fail: failIn(PYTORCH) };
}

/** Tied tensors are one matrix with several names, and a file keeps any of them. The first that it has counts. */
export function tie(theirs: LazyTensors, names: readonly string[]): void {
  const [kept] = names.flatMap((name) => theirs.get(name) ?? []);
  if (kept) theirs.set(names[0], kept);
}

/** `theirNames` gives the tensors among which the rows of one of ours are shared out. */
export function weightsOutput(
  weights: WeightSource,
  theirNames: (ours: string) => string[],
  shapes: readonly ParameterShape[] = weights.shapes,
): OutputFile {
  const theirs = shapes.flatMap(({ name, shape: [rows, ...rest] }) =>
    theirNames(name).map((part, _, parts) => ({ name: part, shape: [rows / parts.length, ...rest] })),
  );
  return { path: SAFETENSORS, content: weightsFile(weights, { format: 'pt' }, theirs) };
}
