/** `Storage` in IndexedDB. Each chunk is a Blob in a transaction of its own, so nothing large is held in memory. */
import type { Stream } from '../../base/collections';
import { newId } from '../../base/hash';
import {
  blobKeys,
  damagedBlob,
  findBlob,
  mergeBlobs,
  recordOf,
  writeLock,
  type BlobEntry,
} from '../manifest';
import type { BlobChanges, Storage, StoredRecord } from '../storage';
import { Database } from './database';
import { createLocks, type Locks } from './locks';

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
    const manifest = await this.database.explained(() => this.database.records.get([collection, id]));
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
    const work = async (): Promise<void> => {
      try {
        const written = new Map<string, BlobEntry | null>();
        for (const [name, chunks] of Object.entries(changes)) {
          const key = `${writeId}-${keys.length}`;
          keys.push(key);
          written.set(name, chunks && { key, sizes: await this.writeChunks(key, chunks) });
        }
        await database.transaction('rw', database.records, database.chunks, async () => {
          const old = await database.records.get([collection, id]);
          const { blobs, obsolete } = mergeBlobs(old, written);
          // Through JSON, so that a value comes back just as it would from a folder.
          const plain: unknown = JSON.parse(JSON.stringify(value(old?.value)));
          await database.records.put({ collection, id, value: plain, blobs });
          await this.removeBlobs(obsolete);
        });
      } catch (error) {
        // What cannot be removed now is left to the sweep.
        await this.removeBlobs(keys).catch(() => {});
        throw error;
      }
    };
    await database.explained(() => this.locks.tryLock(writeLock(writeId), work));
    this.onChange();
  }

  async *readChunks(collection: string, id: string, blob: string, first = 0): AsyncGenerator<Uint8Array> {
    const { database } = this;
    // Blobs load lazily and outlive their rows, so taking every handle at once is a cheap snapshot.
    const rows = await database.explained(() =>
      database.transaction('r', database.records, database.chunks, async () => {
        const { key, sizes } = findBlob(await database.records.get([collection, id]), id, blob);
        const found = await database.chunks.where({ key }).sortBy('index');
        if (found.length !== sizes.length) throw damagedBlob(id, blob);
        return found;
      }),
    );
    for (const { data } of rows.slice(first)) yield new Uint8Array(await data.arrayBuffer());
  }

  async remove(collection: string, id: string): Promise<void> {
    const { database } = this;
    await database.explained(() =>
      database.transaction('rw', database.records, database.chunks, async () => {
        await this.removeBlobs(blobKeys(await database.records.get([collection, id])));
        await database.records.delete([collection, id]);
      }),
    );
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

  private async writeChunks(key: string, chunks: Stream<Uint8Array>): Promise<number[]> {
    const sizes: number[] = [];
    for await (const chunk of chunks) {
      // A Blob refuses a view of shared memory, such as the weights of a threaded device.
      const bytes = chunk.buffer instanceof ArrayBuffer ? (chunk as Uint8Array<ArrayBuffer>) : chunk.slice();
      await this.database.chunks.add({ key, index: sizes.length, data: new Blob([bytes]) });
      sizes.push(chunk.length);
    }
    return sizes;
  }

  private removeBlobs(keys: string[]): Promise<number> {
    return this.database.chunks.where('key').anyOf(keys).delete();
  }
}
