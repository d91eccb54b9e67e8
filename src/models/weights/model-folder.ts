/** A model's files, whether they lie on a disk, were dropped on the page, or are on a hub. */
import type { z } from 'zod';
import { fileError, InputError } from '../../base/errors';
import { describeFault } from '../../base/wording';
import { baseName, type InputFile } from '../../formats/input-file';
import { megabytes } from '../../formats/wording';

export interface ModelFolder {
  /** Names it in messages. */
  name: string;
  /** Undefined where there is no such file. */
  open(path: string): Promise<InputFile | undefined>;
  /** The same, whole. */
  read(path: string): Promise<Uint8Array | undefined>;
}

/** Browsers allow no larger buffer. */
const MAX_WHOLE_BYTES = 2 ** 31 - 2 ** 21;

export function modelFolder(name: string, open: ModelFolder['open']): ModelFolder {
  async function read(path: string): Promise<Uint8Array | undefined> {
    const file = await open(path);
    return file && readWhole(file);
  }
  return { name, open, read };
}

export function folderError(folder: ModelFolder, path: string, cause: string): InputError {
  return fileError(`${folder.name}/${path}`, undefined, cause);
}

async function readWhole(file: InputFile): Promise<Uint8Array> {
  if (file.size > MAX_WHOLE_BYTES)
    throw fileError(
      file.name,
      undefined,
      `it is over ${megabytes(MAX_WHOLE_BYTES)}, the limit for a file that is read whole.`,
    );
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
  return modelFolder(`${folder.name}/${path}`, (file) => folder.open(`${path}/${file}`));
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
  return modelFolder(prefix.slice(0, -1) || 'model', async (path) =>
    files.find(({ name }) => name === prefix + path),
  );
}
