/** `Storage` in IndexedDB. Each chunk has a transaction of its own, so nothing large is held in memory. */
import type { Stream } from '../../base/collections';
import { newId } from '../../base/hash';
import {
  blobKeys,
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
import { Database } from './database';
import { createLocks, type Locks } from './locks';

/** While a blob is read, whoever replaces it leaves its chunks for the last reader to remove. */
const readLock = (key: string): string => `read:${key}`;

export class BrowserStorage implements Storage {
  private readonly database: Database;
  private readonly locks: Locks;

  /** `onChange` is called after a record is written or removed, and when a caller's lock is taken or freed. */
  constructor(
    name: string,
    private readonly onChange: () => void = () => {},
  ) {
    this.database = new Database(name);
    this.locks = createLocks(this.database);
  }

  async read(collection: string, id: string): Promise<StoredRecord | undefined> {
    const manifest = await this.manifest(collection, id);
    return manifest && recordOf(manifest);
  }

  async list(collection: string): Promise<StoredRecord[]> {
    const { database } = this;
    return (await database.explained(() => database.records.where({ collection }).toArray())).map(recordOf);
  }

  async write(
    collection: string,
    id: string,
    value: (stored: unknown) => unknown,
    changes: BlobChanges = {},
  ): Promise<void> {
    const { database } = this;
    const writeId = newId();
    const keys: string[] = [];
    let unused = keys;
    const work = async (): Promise<void> => {
      try {
        const written = new Map<string, BlobEntry | null>();
        for (const [name, chunks] of Object.entries(changes)) {
          const key = `${writeId}-${keys.length}`;
          keys.push(key);
          written.set(name, chunks && (await this.writeBlob(key, chunks)));
        }
        unused = await database.transaction('rw', database.records, async () => {
          const old = await database.records.get([collection, id]);
          const { blobs, obsolete } = mergeBlobs(old, written);
          // Through JSON, so that a value comes back just as it would from a folder.
          const plain: unknown = JSON.parse(JSON.stringify(value(old?.value)));
          await database.records.put({ collection, id, value: plain, blobs });
          return obsolete;
        });
      } finally {
        // What cannot be removed now is left to the sweep.
        await this.removeBlobs(unused).catch(() => {});
      }
    };
    await database.explained(() => this.locks.tryLock(writeLock(writeId), work));
    this.onChange();
  }

  async *readChunks(collection: string, id: string, blob: string, first = 0): AsyncGenerator<Uint8Array> {
    const { database } = this;
    const manifest = withBlob(await this.manifest(collection, id), id, blob);
    const { key } = manifest.blobs[blob];
    const isCurrent = async (): Promise<boolean> =>
      blobKeys(await this.manifest(collection, id)).includes(key);
    const release = await database.explained(() => this.locks.share(readLock(key)));
    try {
      // A writer may have come just before the lock.
      if (!(await isCurrent())) {
        yield* this.readChunks(collection, id, blob, first);
        return;
      }
      yield* loadChunks(manifest, blob, first, async (index) => {
        const row = await database.explained(() => database.chunks.get([key, index]));
        return row?.data instanceof Blob ? new Uint8Array(await row.data.arrayBuffer()) : row?.data;
      });
    } finally {
      await release();
      if (!(await isCurrent())) await this.removeBlobs([key]).catch(() => {});
    }
  }

  async remove(collection: string, id: string): Promise<void> {
    const { database } = this;
    await database.explained(async () => {
      const keys = await database.transaction('rw', database.records, async () => {
        const manifest = await database.records.get([collection, id]);
        await database.records.delete([collection, id]);
        return blobKeys(manifest);
      });
      await this.removeBlobs(keys);
    });
    this.onChange();
  }

  sweep(): Promise<number> {
    const { database } = this;
    return database.explained(async () => {
      // In this order: a write that is over by the lock check has its manifest in place for the next step.
      const orphans = new Set((await database.chunks.toCollection().primaryKeys()).map(([key]) => key));
      for (const key of orphans) if (await this.locks.isLocked(writeLock(key))) orphans.delete(key);
      for (const key of (await database.records.toArray()).flatMap(blobKeys)) orphans.delete(key);
      return this.removeBlobs([...orphans]);
    });
  }

  async tryLock(name: string, work: () => Promise<void>): Promise<boolean> {
    try {
      return await this.database.explained(() =>
        this.locks.tryLock(name, () => {
          this.onChange();
          return work();
        }),
      );
    } finally {
      this.onChange();
    }
  }

  isLocked(name: string): Promise<boolean> {
    return this.database.explained(() => this.locks.isLocked(name));
  }

  private manifest(collection: string, id: string): Promise<Manifest | undefined> {
    return this.database.explained(() => this.database.records.get([collection, id]));
  }

  private writeBlob(key: string, chunks: Stream<Uint8Array>): Promise<BlobEntry> {
    return storeChunks(key, chunks, (data, index) => this.database.chunks.add({ key, index, data }));
  }

  /** Spares those that are being read. Returns the number of chunks. */
  private async removeBlobs(keys: string[]): Promise<number> {
    const unread: string[] = [];
    for (const key of keys) if (!(await this.locks.isLocked(readLock(key)))) unread.push(key);
    return unread.length > 0 ? this.database.chunks.where('key').anyOf(unread).delete() : 0;
  }
}
