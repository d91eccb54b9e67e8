/** Paths on the command line as `InputFile`s. */
import { createReadStream } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileError, InputError, messageOf } from '../base/errors';
import { unpackFiles } from '../formats/archives';
import { compareNames, fileFromBytes, type InputFile } from '../formats/input-file';
import { withNamedEncoding } from './encoding-option';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder.',
  ENOTDIR: 'there is no such file or folder.',
  EACCES: 'you have no permission to read it.',
};

function unreadable(path: string, error: unknown): InputError {
  return fileError(path, undefined, CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
}

export function diskFile(path: string, size: number, found: boolean): InputFile {
  async function* slice(start: number, end: number): AsyncGenerator<Uint8Array> {
    if (end <= start) return;
    try {
      yield* createReadStream(path, { start, end: end - 1, highWaterMark: 256 * 2 ** 10 });
    } catch (error) {
      throw unreadable(path, error);
    }
  }
  return { name: path.replaceAll(sep, '/'), size, open: () => slice(0, size), slice, found };
}

/** `above` holds the folders that lead here, so that a link back to one of them is not followed for ever. */
async function filesAt(path: string, above: string[]): Promise<InputFile[]> {
  try {
    const info = await stat(path);
    if (info.isFile()) return [diskFile(path, info.size, above.length > 0)];
    // A pipe can be read only once.
    if (!info.isDirectory()) return above.length > 0 ? [] : [fileFromBytes(path, await readFile(path))];
    const folder = await realpath(path);
    if (above.includes(folder)) return [];
    const files: InputFile[][] = [];
    for (const name of (await readdir(path)).sort(compareNames))
      if (!name.startsWith('.')) files.push(await filesAt(join(path, name), [...above, folder]));
    return files.flat();
  } catch (error) {
    throw error instanceof InputError ? error : unreadable(path, error);
  }
}

let standardInput: Promise<Uint8Array> | undefined;

export async function openStandardInput(): Promise<InputFile> {
  return withNamedEncoding(
    fileFromBytes('Standard input', await (standardInput ??= buffer(process.stdin))),
    '-',
  );
}

/** The files at these paths, with folders walked and archives opened. `-` is standard input. */
export async function openFiles(paths: readonly string[]): Promise<InputFile[]> {
  const files: InputFile[][] = [];
  for (const path of paths) {
    const here = await unpackFiles(path === '-' ? [await openStandardInput()] : await filesAt(path, []));
    if (here.length === 0) throw fileError(path, undefined, 'it holds no files.');
    files.push(path === '-' ? here : here.map((file) => withNamedEncoding(file)));
  }
  return files.flat();
}

/** For an option that takes exactly one file, which may be packed. */
export async function openFile(path: string): Promise<InputFile> {
  const files = await openFiles([path]);
  if (files.length > 1)
    throw fileError(path, undefined, `it holds ${files.length} files, and one is needed.`);
  return files[0];
}
