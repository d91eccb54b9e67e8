/** A model's files, whether they lie on a disk, were dropped on the page, or are on a hub. */
import type { z } from 'zod';
import { fileError, InputError } from '../../base/errors';
import { describeFault } from '../../base/wording';
import { baseName, type InputFile } from '../../formats/input-file';
import type { Tensors } from '../../formats/safetensors';
import { megabytes } from '../../formats/wording';
import { parameterShapes } from '../model-size';
import type { Architecture } from '../../library/settings';

export interface ModelFolder {
  /** Names it in messages. */
  name: string;
  /** Undefined where there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
}

/** Weights are read into one buffer, and browsers allow none larger. */
export const MAX_MODEL_BYTES = 2 ** 31 - 2 ** 21;

export function folderError(folder: ModelFolder, path: string, cause: string): InputError {
  return fileError(`${folder.name}/${path}`, undefined, cause);
}

export function tooLargeModel(name: string): InputError {
  return fileError(
    name,
    undefined,
    `it is over ${megabytes(MAX_MODEL_BYTES)}, the limit for a model's file.`,
  );
}

export async function readWhole(file: InputFile): Promise<Uint8Array> {
  if (file.size > MAX_MODEL_BYTES) throw tooLargeModel(file.name);
  const bytes = new Uint8Array(file.size);
  let length = 0;
  for await (const chunk of file.open()) {
    bytes.set(chunk, length);
    length += chunk.length;
  }
  return bytes.subarray(0, length);
}

export async function readRequired(folder: ModelFolder, path: string): Promise<Uint8Array> {
  const bytes = await folder.read(path);
  if (!bytes) throw fileError(folder.name, undefined, `the file ${path} is missing.`);
  return bytes;
}

export function parseJsonFile<T>(
  folder: ModelFolder,
  path: string,
  bytes: Uint8Array,
  schema: z.ZodType<T>,
): T {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw folderError(folder, path, 'this is not JSON, or it is cut short.');
  }
  return checked(folder, path, json, schema);
}

export function checked<T>(folder: ModelFolder, path: string, value: unknown, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw folderError(folder, path, describeFault(result.error, 'its content'));
}

export async function readJsonFile<T>(folder: ModelFolder, path: string, schema: z.ZodType<T>): Promise<T> {
  return parseJsonFile(folder, path, await readRequired(folder, path), schema);
}

/** Runs a step whose errors do not name their file. */
export function inFile<T>(folder: ModelFolder, path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? folderError(folder, path, error.message) : error;
  }
}

export function subfolder(folder: ModelFolder, path: string): ModelFolder {
  return { name: `${folder.name}/${path}`, read: (file) => folder.read(`${path}/${file}`) };
}

/** The folder of the outermost file that has one of these names. */
export function folderHolding(
  files: readonly InputFile[],
  markers: readonly string[],
): ModelFolder | undefined {
  const depth = ({ name }: InputFile): number => name.split('/').length;
  const [marker] = files
    .filter(({ name }) => markers.includes(baseName(name)))
    .sort((a, b) => depth(a) - depth(b));
  if (!marker) return undefined;
  const prefix = marker.name.slice(0, -baseName(marker.name).length);
  return {
    name: prefix.slice(0, -1) || 'model',
    async read(path) {
      const file = files.find(({ name }) => name === prefix + path);
      return file && readWhole(file);
    },
  };
}

/** Our tensors, from another toolkit's weights. They must be what its configuration says, and all numbers. */
export function checkTensors(tensors: Tensors, architecture: Architecture): Tensors {
  for (const { name, shape } of parameterShapes(architecture)) {
    const { shape: found = [], values = new Float32Array() } = tensors.get(name) ?? {};
    if (String(found) !== String(shape))
      throw new InputError(
        `the weights do not match the configuration: ${name} is [${found.join(', ')}], not [${shape.join(', ')}].`,
      );
    for (let i = 0; i < values.length; i++)
      if (!Number.isFinite(values[i]))
        throw new InputError(`the weights are damaged: ${name} holds ${values[i]}.`);
  }
  return tensors;
}
