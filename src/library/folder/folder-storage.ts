/** `Storage` in a folder: records/<collection>/<id>.json, and one file under blobs/ for each blob. */
import { mkdir, open, readdir, readFile, rename, rm, type FileHandle } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { sum, type Stream } from '../../base/collections';
import { fileError } from '../../base/errors';
import { newId } from '../../base/hash';
import {
  blobKeys,
  damagedBlob,
  loadChunks,
  mergeBlobs,
  recordOf,
  storeChunks,
  withBlob,
  writeLock,
  type BlobEntry,
  type Manifest,
} from '../manifest';
import type { BlobChanges, Storage, StoredRecord } from '../storage';
import { FolderLocks } from './locks';

const FOLDER_FORMAT = 1;
/** What macOS and Windows leave in a folder that was browsed or copied. */
const SYSTEM_FILE = /^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/;

async function unlessMissing<T>(operation: Promise<T>): Promise<T | undefined> {
  try {
    return await operation;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

async function listFolder(path: string): Promise<string[]> {
  return ((await unlessMissing(readdir(path))) ?? []).filter((name) => !SYSTEM_FILE.test(name));
}

async function readManifest(path: string): Promise<Manifest | undefined> {
  const text = await unlessMissing(readFile(path, 'utf8'));
  if (text === undefined) return undefined;
  try {
    const manifest = JSON.parse(text) as Manifest & { format: number };
    if (manifest.format === FOLDER_FORMAT && manifest.blobs) return manifest;
  } catch {
    // Reported below, like any other record that cannot be used.
  }
  throw fileError(path, undefined, 'this record is damaged, or from a newer Segue.');
}

export class FolderStorage implements Storage {
  private readonly locks: FolderLocks;

  constructor(readonly folder: string) {
    this.locks = new FolderLocks(join(folder, 'locks'));
  }

  async read(collection: string, id: string): Promise<StoredRecord | undefined> {
    const manifest = await readManifest(this.recordPath(collection, id));
    return manifest && recordOf(manifest);
  }

  async list(collection: string): Promise<StoredRecord[]> {
    return (await this.manifests(collection)).map(recordOf);
  }

  async write(
    collection: string,
    id: string,
    value: (stored: unknown) => unknown,
    changes: BlobChanges = {},
  ): Promise<void> {
    const writeId = newId();
    const keys: string[] = [];
    const newKey = (): string => keys[keys.push(`${writeId}-${keys.length}`) - 1];
    let unused = keys;
    await this.locks.lock(writeLock(writeId), async () => {
      try {
        const written = new Map<string, BlobEntry | null>();
        for (const [name, chunks] of Object.entries(changes)) {
          const key = newKey();
          written.set(name, chunks && (await this.writeBlob(key, chunks)));
        }
        await this.locks.lock(`record:${collection}/${id}`, async () => {
          const path = this.recordPath(collection, id);
          const old = await readManifest(path);
          const { blobs, obsolete } = mergeBlobs(old, written);
          const json = JSON.stringify({ format: FOLDER_FORMAT, id, value: value(old?.value), blobs });
          const draft = await this.writeBlob(newKey(), [Buffer.from(json)]);
          await mkdir(dirname(path), { recursive: true });
          await rename(this.blobPath(draft.key), path);
          unused = obsolete;
        });
      } finally {
        await this.removeBlobs(unused);
      }
    });
  }

  async *readChunks(collection: string, id: string, blob: string, first = 0): AsyncGenerator<Uint8Array> {
    const { file, manifest } = await this.openBlob(collection, id, blob);
    try {
      const { sizes } = manifest.blobs[blob];
      let position = sum(sizes.slice(0, first));
      yield* loadChunks(manifest, blob, first, async (index) => {
        const { buffer, bytesRead } = await file.read({ buffer: new Uint8Array(sizes[index]), position });
        position += bytesRead;
        return buffer.subarray(0, bytesRead);
      });
    } finally {
      await file.close();
    }
  }

  async remove(collection: string, id: string): Promise<void> {
    await this.locks.lock(`record:${collection}/${id}`, async () => {
      const path = this.recordPath(collection, id);
      const manifest = await readManifest(path);
      await rm(path, { force: true });
      await this.removeBlobs(blobKeys(manifest));
    });
  }

  async sweep(): Promise<number> {
    // In this order: a write that is over by the lock check has its manifest in place for the next step.
    const keys = await listFolder(join(this.folder, 'blobs'));
    const orphans = new Set(keys.filter((key) => !this.locks.isLocked(writeLock(key))));
    for (const collection of await listFolder(join(this.folder, 'records')))
      for (const key of (await this.manifests(collection)).flatMap(blobKeys)) orphans.delete(key);
    await this.removeBlobs([...orphans]);
    return orphans.size;
  }

  tryLock(name: string, work: () => Promise<void>): Promise<boolean> {
    return this.locks.tryLock(name, work);
  }

  async isLocked(name: string): Promise<boolean> {
    return this.locks.isLocked(name);
  }

  /** Settles once every chunk is safely on the disk. */
  private async writeBlob(key: string, chunks: Stream<Uint8Array>): Promise<BlobEntry> {
    const path = this.blobPath(key);
    await mkdir(dirname(path), { recursive: true });
    const file = await open(path, 'w');
    try {
      const entry = await storeChunks(key, chunks, (chunk) => file.writeFile(chunk));
      await file.sync();
      return entry;
    } finally {
      await file.close();
    }
  }

  /** An open file stays readable after a writer removes it. */
  private async openBlob(
    collection: string,
    id: string,
    blob: string,
  ): Promise<{ file: FileHandle; manifest: Manifest }> {
    for (let missing = ''; ;) {
      const manifest = withBlob(await readManifest(this.recordPath(collection, id)), id, blob);
      const { key } = manifest.blobs[blob];
      if (key === missing) throw damagedBlob(manifest, blob);
      const file = await unlessMissing(open(this.blobPath(key)));
      if (file) return { file, manifest };
      missing = key;
    }
  }

  private async manifests(collection: string): Promise<Manifest[]> {
    const folder = join(this.folder, 'records', collection);
    const names = (await listFolder(folder)).filter((name) => name.endsWith('.json'));
    const manifests = await Promise.all(names.map((name) => readManifest(join(folder, name))));
    return manifests.filter((manifest) => manifest !== undefined);
  }

  private async removeBlobs(keys: string[]): Promise<void> {
    for (const key of keys) await rm(this.blobPath(key), { force: true });
  }

  private recordPath(collection: string, id: string): string {
    return join(this.folder, 'records', collection, `${encodeURIComponent(id)}.json`);
  }

  private blobPath(key: string): string {
    return join(this.folder, 'blobs', encodeURIComponent(key));
  }
}
