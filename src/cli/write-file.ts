import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Stream } from '../base/collections';
import { fileError } from '../base/errors';
import type { OutputFile } from '../formats/output-file';
import { destinationOf, refuseIfInput, reserveInFolder } from './path-guard';

type Content = string | Stream<string | Uint8Array>;

/** Writes beside `path` and then renames, so that a failure half-way leaves what was there before. */
export async function writeWhole(path: string, content: Content): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory())
    throw fileError(path, undefined, 'this is a folder, where a file was expected.');
  // A pipe or a device must not be replaced.
  if (existing && !existing.isFile()) return writeFile(path, content);
  refuseIfInput(path);
  // A link stays, and the file that it leads to is replaced.
  const destination = destinationOf(path);
  await mkdir(dirname(destination), { recursive: true });
  const draft = `${destination}.${process.pid}.part`;
  try {
    await writeFile(draft, content);
    await rename(draft, destination);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Writes these files into a folder that may hold others, or none if one of them may not be written. */
export async function writeInto(folder: string, files: readonly [name: string, Content][]): Promise<void> {
  reserveInFolder(
    folder,
    files.map(([name]) => name),
  );
  for (const [name, content] of files) await writeWhole(join(folder, name), content);
}

export async function requireEmptyFolder(path: string): Promise<void> {
  if (existsSync(path) && (await readdir(path)).length > 0)
    throw fileError(path, undefined, 'this folder is not empty. Choose a new one.');
}

/** Writes beside `path` and then renames, so that a failure leaves no half of a folder. */
export async function writeFolder(path: string, files: Stream<OutputFile>): Promise<void> {
  await requireEmptyFolder(path);
  const draft = `${resolve(path)}.${process.pid}.part`;
  try {
    for await (const file of files) {
      await mkdir(dirname(join(draft, file.path)), { recursive: true });
      await writeFile(join(draft, file.path), file.content);
    }
    if (existsSync(path)) await rmdir(resolve(path));
    await rename(draft, resolve(path));
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
