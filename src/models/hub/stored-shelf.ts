/** The page's unfinished downloads: a record for each model, and a blob for each part of a file that has arrived. */
import { collect, concatBytes, sum } from '../../base/collections';
import type { BlobChanges, Storage } from '../../library/storage';
import type { Shelf } from './download';
import type { HubRequest } from './names';

/** Not one of the library's collections, so no backup holds it. */
const DOWNLOADS = 'downloads';

export interface UnfinishedDownload extends Required<HubRequest> {
  received: number;
}

interface Part {
  blob: string;
  start: number;
  end: number;
}

export const downloadLock = (name: string): string => `download:${name}`;

export const clearShelf = (storage: Storage, name: string): Promise<void> => storage.remove(DOWNLOADS, name);

/** Those that no tab is working on. */
export async function unfinishedDownloads(storage: Storage): Promise<UnfinishedDownload[]> {
  const found: UnfinishedDownload[] = [];
  for (const { id, value, blobs } of await storage.list(DOWNLOADS)) {
    if (await storage.isLocked(downloadLock(id))) continue;
    const received = sum(Object.values(blobs).map(({ bytes }) => bytes));
    found.push({ ...(value as Required<HubRequest>), received });
  }
  return found;
}

export function storedShelf(storage: Storage, request: Required<HubRequest>): Shelf {
  const { name } = request;
  const blobs = async (): Promise<[string, { bytes: number }][]> =>
    Object.entries((await storage.read(DOWNLOADS, name))?.blobs ?? {});
  const write = (changes: BlobChanges): Promise<void> =>
    storage.write(DOWNLOADS, name, () => request, changes);

  async function partsOf(key: string): Promise<Part[]> {
    return (await blobs())
      .filter(([blob]) => blob.startsWith(`${key}@`))
      .map(([blob, { bytes }]) => {
        const start = Number(blob.slice(key.length + 1));
        return { blob, start, end: start + bytes };
      })
      .sort((a, b) => a.start - b.start);
  }

  return {
    async open(key) {
      const parts = await partsOf(key);
      // Small tensors lie side by side, many in a part.
      let last: { part: Part; bytes: Uint8Array } | undefined;
      async function* slice(start: number, end: number): AsyncGenerator<Uint8Array> {
        for (const part of parts) {
          if (part.end <= start || part.start >= end) continue;
          if (last?.part !== part)
            last = {
              part,
              bytes: concatBytes(await collect(storage.readChunks(DOWNLOADS, name, part.blob))),
            };
          yield last.bytes.subarray(Math.max(0, start - part.start), end - part.start);
        }
      }
      const size = parts.at(-1)?.end ?? 0;
      return { size, slice, open: () => slice(0, size) };
    },
    async append(key, bytes) {
      await write({ [`${key}@${(await partsOf(key)).at(-1)?.end ?? 0}`]: [bytes] });
    },
    async remove(key) {
      const parts = await partsOf(key);
      if (parts.length === (await blobs()).length) await clearShelf(storage, name);
      else if (parts.length > 0) await write(Object.fromEntries(parts.map(({ blob }) => [blob, null])));
    },
  };
}
