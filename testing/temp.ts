import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { FolderStorage } from '../src/library/folder/folder-storage';
import { Library } from '../src/library/library';

const folders: string[] = [];
afterAll(() => folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An empty folder, removed when the test file ends. */
export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'segue-'));
  folders.push(folder);
  return folder;
}

/** An empty library, removed when the test file ends. */
export function tempLibrary(): Library {
  return new Library(new FolderStorage(tempFolder()));
}
