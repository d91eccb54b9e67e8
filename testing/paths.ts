import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** A committed file under fixtures/. */
export function fixture(path: string): string {
  return resolve(ROOT, 'fixtures', path);
}

/** A file of the public data, which is never committed. Fails, rather than skips, without it. */
export function realData(path: string): string {
  const folder = resolve(ROOT, process.env.SEGUE_DATA ?? '../shared/data');
  if (!existsSync(folder)) throw new Error(`No data folder at ${folder}. Set SEGUE_DATA to where it is.`);
  return resolve(folder, path);
}
