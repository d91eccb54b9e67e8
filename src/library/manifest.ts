/** What the implementations of `Storage` share: the entry that ties a record to its blobs. */
import CRC32 from 'crc-32';
import { sum, type Stream } from '../base/collections';
import { InputError } from '../base/errors';
import type { StoredRecord } from './storage';

export interface BlobEntry {
  /** `<write id>-<n>`: never reused, so a blob's bytes never change. */
  key: string;
  /** Of each chunk, in bytes. */
  sizes: number[];
  /** The CRC-32 of each chunk. Version 0.1.0 stored none. */
  checksums?: number[];
}

export interface Manifest {
  id: string;
  value: unknown;
  blobs: Record<string, BlobEntry>;
}

export function recordOf({ id, value, blobs }: Manifest): StoredRecord {
  const infos = Object.entries(blobs).map(
    ([name, { sizes }]) => [name, { chunks: sizes.length, bytes: sum(sizes) }] as const,
  );
  return { id, value, blobs: Object.fromEntries(infos) };
}

export function blobKeys(manifest: Manifest | undefined): string[] {
  return Object.values(manifest?.blobs ?? {}).map(({ key }) => key);
}

export function withBlob(manifest: Manifest | undefined, id: string, blob: string): Manifest {
  if (manifest && Object.hasOwn(manifest.blobs, blob)) return manifest;
  throw new InputError(`The stored item ${id} has no part "${blob}". It may have been deleted.`);
}

export function damagedBlob({ id, value }: Manifest, blob: string): InputError {
  const { name = id } = (value ?? {}) as { name?: string };
  return new InputError(
    `Part "${blob}" of the stored item “${name}” (${id}) is damaged: it is no longer what was stored. ` +
      'Delete the item, and then import it, restore it from a backup or make it again.',
  );
}

const checksumOf = (chunk: Uint8Array): number => CRC32.buf(chunk) >>> 0;

/** Hands each chunk to `store`, and describes what was stored. */
export async function storeChunks(
  key: string,
  chunks: Stream<Uint8Array>,
  store: (chunk: Uint8Array, index: number) => Promise<unknown>,
): Promise<BlobEntry> {
  const sizes: number[] = [];
  const checksums: number[] = [];
  for await (const view of chunks) {
    // A copy: the view's memory may be shared and change, and IndexedDB would store all of its buffer.
    const chunk = new Uint8Array(view);
    await store(chunk, sizes.length);
    sizes.push(chunk.length);
    checksums.push(checksumOf(chunk));
  }
  return { key, sizes, checksums };
}

/** The chunks that `load` finds, from number `first` on. None is given out before it is checked. */
export async function* loadChunks(
  manifest: Manifest,
  blob: string,
  first: number,
  load: (index: number) => Promise<Uint8Array | undefined>,
): AsyncGenerator<Uint8Array> {
  const { sizes, checksums } = manifest.blobs[blob];
  for (let index = first; index < sizes.length; index++) {
    const chunk = await load(index);
    if (chunk?.length !== sizes[index] || (checksums && checksumOf(chunk) !== checksums[index]))
      throw damagedBlob(manifest, blob);
    yield chunk;
  }
}

/** The blobs of a record after a write, and the keys that it no longer needs. */
export function mergeBlobs(
  old: Manifest | undefined,
  written: ReadonlyMap<string, BlobEntry | null>,
): { blobs: Manifest['blobs']; obsolete: string[] } {
  const blobs = new Map(Object.entries(old?.blobs ?? {}));
  const obsolete = [...blobs].filter(([name]) => written.has(name)).map(([, { key }]) => key);
  for (const [name, entry] of written) {
    if (entry) blobs.set(name, entry);
    else blobs.delete(name);
  }
  return { blobs: Object.fromEntries(blobs), obsolete };
}

/** The lock that a write holds until its manifest is stored, which keeps the sweep off its blobs. */
export function writeLock(keyOrWriteId: string): string {
  return `write:${keyOrWriteId.split('-')[0]}`;
}
