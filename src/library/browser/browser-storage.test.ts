import 'fake-indexeddb/auto';
import { Dexie } from 'dexie';
import { afterEach, expect, test, vi } from 'vitest';
import { storageContract } from '../../../testing/storage-contract';
import { InputError } from '../../base/errors';
import { newId } from '../../base/hash';
import { BrowserStorage } from './browser-storage';
import { Database } from './database';
import { createLocks } from './locks';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

storageContract(() => {
  const name = newId();
  const tamper = (change) => new Database(name).chunks.toCollection().modify((row) => change(row.data));
  return [new BrowserStorage(name), new BrowserStorage(name), tamper];
});

test('sweeps the chunks of a writer that died', async () => {
  const name = newId();
  const storage = new BrowserStorage(name);
  await storage.write('c', 'a', () => 1, { x: [Uint8Array.of(1)] });
  const { chunks } = new Database(name);
  await chunks.bulkAdd([0, 1].map((index) => ({ key: 'dead-0', index, data: Uint8Array.of(1) })));
  expect(await storage.sweep()).toBe(2);
  expect(await chunks.count()).toBe(1);
});

test("stores no Blob, which Safari's private windows refuse, and no more than the bytes in view", async () => {
  const name = newId();
  await new BrowserStorage(name).write('c', 'a', () => 1, { x: [new Uint8Array(100).subarray(0, 2)] });
  const [{ data }] = await new Database(name).chunks.toArray();
  expect(data.buffer.byteLength).toBe(2);
});

test('without Web Locks, the lease of a dead holder runs out', async () => {
  vi.stubGlobal('navigator', {});
  const database = new Database(newId());
  const locks = createLocks(database);
  await database.leases.put({ name: 'run', holder: 'dead', expires: Date.now() + 60_000 });
  expect(await locks.tryLock('run', async () => {})).toBe(false);
  await database.leases.update('run', { expires: Date.now() - 1 });
  expect(await locks.tryLock('run', async () => {})).toBe(true);
});

test('explains a full disk, and keeps the record as it was', async () => {
  const storage = new BrowserStorage(newId());
  await storage.write('c', 'a', () => 1);
  vi.spyOn(IDBObjectStore.prototype, 'add').mockImplementation(() => {
    throw new DOMException('full', 'QuotaExceededError');
  });
  const failure = await storage.write('c', 'a', () => 2, { x: [Uint8Array.of(1)] }).catch((error) => error);
  expect(failure).toBeInstanceOf(InputError);
  expect(failure.message).toMatch(/no more room/);
  expect((await storage.read('c', 'a'))?.value).toBe(1);
});

test('stops writing once a newer version upgrades the database', async () => {
  const name = newId();
  const storage = new BrowserStorage(name);
  await storage.write('c', 'a', () => 1);
  const newer = new Dexie(name);
  newer.version(3).stores({ records: '[collection+id], collection', more: 'id' });
  await newer.open();
  await expect(storage.write('c', 'a', () => 2)).rejects.toThrow(/Reload this page/);
  expect((await newer.table('records').get(['c', 'a'])).value).toBe(1);
});

test('refuses a database that a newer version left, and changes nothing in it', async () => {
  const name = newId();
  const newer = new Dexie(name);
  newer.version(3).stores({ records: '[collection+id], collection', chunks: '[key+index], key' });
  await newer.table('chunks').add({ key: 'kept-0', index: 0 });
  const storage = new BrowserStorage(name);
  for (const attempt of [
    () => storage.sweep(),
    () => storage.list('c'),
    () => storage.write('c', 'a', () => 1),
  ])
    await expect(attempt()).rejects.toThrow(/from a newer Segue/);
  expect([newer.backendDB().version, await newer.table('chunks').count()]).toEqual([30, 1]);
});

test('announces writes and removals', async () => {
  const onChange = vi.fn();
  const storage = new BrowserStorage(newId(), onChange);
  await storage.write('c', 'a', () => 1);
  await storage.list('c');
  await storage.remove('c', 'a');
  expect(onChange).toHaveBeenCalledTimes(2);
});
