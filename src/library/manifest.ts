/** What the implementations of `Storage` share: the entry that ties a record to its blobs. */
import { sum } from '../base/collections';
import { InputError } from '../base/errors';
import type { StoredRecord } from './storage';

export interface BlobEntry {
  /** `<write id>-<n>`: never reused, so a blob's bytes never change. */
  key: string;
  /** Of each chunk, in bytes. */
  sizes: number[];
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

export function findBlob(manifest: Manifest | undefined, id: string, blob: string): BlobEntry {
  if (manifest && Object.hasOwn(manifest.blobs, blob)) return manifest.blobs[blob];
  throw new InputError(`The stored item ${id} has no part "${blob}". It may have been deleted.`);
}

export function damagedBlob(id: string, blob: string): InputError {
  return new InputError(`Part "${blob}" of the stored item ${id} is damaged: some of it is missing.`);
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
