/**
 * What Segue needs of a disk. IndexedDB and a folder implement it, under one contract test.
 *
 * A record is a small JSON value with named blobs beside it. Blobs are streamed in chunks under fresh ids and
 * the record, their manifest, is written last: a reader sees the old record or the new one, never a mixture.
 */
import type { Stream } from '../base/collections';

export interface BlobInfo {
  chunks: number;
  bytes: number;
}

export interface StoredRecord {
  id: string;
  value: unknown;
  blobs: Record<string, BlobInfo>;
}

/** Blobs to replace, by name; null removes one, and those not named are kept. Chunk boundaries are kept. */
export type BlobChanges = Record<string, Stream<Uint8Array> | null>;

export interface Storage {
  read(collection: string, id: string): Promise<StoredRecord | undefined>;
  list(collection: string): Promise<StoredRecord[]>;
  /**
   * `value` is called once the blobs are written, so it can describe them. It is given the value that it replaces,
   * and no other write comes between. If anything throws, nothing stored has changed.
   */
  write(
    collection: string,
    id: string,
    value: (stored: unknown) => unknown,
    blobs?: BlobChanges,
  ): Promise<void>;
  /** The chunks of a blob in order, starting with chunk number `first`. A damaged one throws instead. */
  readChunks(collection: string, id: string, blob: string, first?: number): AsyncIterable<Uint8Array>;
  remove(collection: string, id: string): Promise<void>;
  /** Deletes the chunks left by writers that died; returns how many. Safe while others write. */
  sweep(): Promise<number>;
  /** Runs `work` while holding the lock, which dies with its holder. False, at once, if it is taken. */
  tryLock(name: string, work: () => Promise<void>): Promise<boolean>;
  isLocked(name: string): Promise<boolean>;
}
