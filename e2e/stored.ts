/** Looks into the page's IndexedDB directly, so that a test does not rely on the code that it tests. */
import type { Page } from '@playwright/test';
import type { Manifest } from '../src/library/manifest';
import type { Collection, RecordOf } from '../src/library/records';

interface Snapshot {
  records: (Manifest & { collection: string })[];
  /** SHA-256 of each chunk, by blob key. */
  chunks: Record<string, string[]>;
}

function snapshot(page: Page, withChunks: boolean): Promise<Snapshot> {
  return page.evaluate(async (withChunks) => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const database = await done(indexedDB.open('segue'));
    const transaction = database.transaction(['records', 'chunks']);
    const [records, rows] = await Promise.all([
      done(transaction.objectStore('records').getAll()),
      withChunks ? done(transaction.objectStore('chunks').getAll()) : [],
    ]);
    const chunks: Record<string, string[]> = {};
    for (const { key, data } of rows) {
      const digest = await crypto.subtle.digest('SHA-256', data);
      (chunks[key] ??= []).push(`${data.length}:${btoa(String.fromCharCode(...new Uint8Array(digest)))}`);
    }
    database.close();
    return { records, chunks };
  }, withChunks);
}

export async function storedRecords<C extends Collection>(page: Page, collection: C): Promise<RecordOf<C>[]> {
  const { records } = await snapshot(page, false);
  return records
    .filter((record) => record.collection === collection)
    .map(({ value }) => value as RecordOf<C>);
}

/** The model of this name that was trained in the page. */
export async function trainedModel(page: Page, name: string): Promise<RecordOf<'models'> | undefined> {
  return (await storedRecords(page, 'models')).find((model) => model.name === name && model.corpusId);
}

/** The size and hash of every stored chunk, by "collection/id/blob". */
export async function storedBlobs(page: Page): Promise<Record<string, string[]>> {
  const { records, chunks } = await snapshot(page, true);
  return Object.fromEntries(
    records.flatMap(({ collection, id, blobs }) =>
      Object.entries(blobs).map(([name, { key }]) => [`${collection}/${id}/${name}`, chunks[key] ?? []]),
    ),
  );
}

/** Blobs that lack chunks, and chunks that no record names. */
export async function storageFaults(page: Page): Promise<string[]> {
  const { records, chunks } = await snapshot(page, true);
  const entries = records.flatMap(({ blobs }) => Object.values(blobs));
  const sizesOf = (key: string) => (chunks[key] ?? []).map((chunk) => parseInt(chunk));
  return [
    ...entries
      .filter(({ key, sizes }) => String(sizesOf(key)) !== String(sizes))
      .map(({ key }) => `${key} is damaged`),
    ...Object.keys(chunks)
      .filter((key) => !entries.some((entry) => entry.key === key))
      .map((key) => `${key} is orphaned`),
  ];
}
