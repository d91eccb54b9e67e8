import { mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Stream } from '../base/collections';
import { fileError } from '../base/errors';

/** Writes beside `path` and then renames, so that a failure half-way leaves what was there before. */
export async function writeWhole(path: string, content: string | Stream<string | Uint8Array>): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory())
    throw fileError(path, undefined, 'this is a folder, where a file was expected.');
  // A pipe or a device must not be replaced.
  if (existing && !existing.isFile()) return writeFile(path, content);
  await mkdir(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.part`;
  try {
    await writeFile(draft, content);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
