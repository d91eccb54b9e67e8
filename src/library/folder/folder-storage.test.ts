import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storageContract } from '../../../testing/storage-contract';
import { tempFolder } from '../../../testing/temp';
import { collect } from '../../base/collections';
import { fingerprintOf } from '../../base/hash';
import { writeLock } from '../manifest';
import { FolderStorage } from './folder-storage';

storageContract(() => {
  const folder = tempFolder();
  function tamper(change) {
    const path = join(folder, 'blobs', readdirSync(join(folder, 'blobs'))[0]);
    const bytes = readFileSync(path);
    change(bytes);
    writeFileSync(path, bytes);
  }
  return [new FolderStorage(folder), new FolderStorage(folder), tamper];
});

test('sweeps what a dead process was writing, but not what a live one is', async () => {
  const { folder } = new FolderStorage(tempFolder());
  for (const part of ['blobs', 'locks']) mkdirSync(join(folder, part));
  const writers = { dead: spawnSync(process.execPath, ['-e', '']).pid, live: process.ppid };
  for (const [name, pid] of Object.entries(writers)) {
    writeFileSync(join(folder, 'blobs', `${name}-0`), 'half');
    writeFileSync(join(folder, 'locks', `${fingerprintOf(writeLock(name))}.${pid}.0`), '');
  }
  expect(await new FolderStorage(folder).sweep()).toBe(1);
  expect(readdirSync(join(folder, 'blobs'))).toEqual(['live-0']);
});

test('a claim from before the computer started holds no lock, whoever has its process id now', async () => {
  const storage = new FolderStorage(tempFolder());
  const claim = join(storage.folder, 'locks', `${fingerprintOf('study')}.${process.ppid}.0`);
  mkdirSync(join(storage.folder, 'locks'));
  writeFileSync(claim, '');
  expect(await storage.isLocked('study')).toBe(true);
  utimesSync(claim, 0, 0);
  expect(await storage.isLocked('study')).toBe(false);
});

test("passes over a file manager's own files", async () => {
  const storage = new FolderStorage(tempFolder());
  await storage.write('c', 'a', () => 1);
  for (const path of ['records/.DS_Store', 'records/._c', 'records/c/._a.json'])
    writeFileSync(join(storage.folder, path), '\0');
  expect(await storage.sweep()).toBe(0);
  expect(await storage.list('c')).toMatchObject([{ id: 'a' }]);
});

test('names what is damaged', async () => {
  const storage = new FolderStorage(tempFolder());
  await storage.write('c', 'a', () => 1, { x: [Uint8Array.of(1, 2, 3)] });
  const blobs = join(storage.folder, 'blobs');
  truncateSync(join(blobs, readdirSync(blobs)[0]), 2);
  await expect(collect(storage.readChunks('c', 'a', 'x'))).rejects.toThrow(/"x".*damaged/);
  writeFileSync(join(storage.folder, 'records/c/a.json'), '{"form');
  await expect(storage.read('c', 'a')).rejects.toThrow(/a\.json: this record is damaged/);
});
