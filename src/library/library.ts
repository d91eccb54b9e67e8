/** The user's corpora, sets, models and results: typed and validated records over any `Storage`. */
import { collect, concatBytes, type Stream } from '../base/collections';
import { InputError } from '../base/errors';
import { RECORD_SCHEMAS, type Collection, type RecordOf } from './records';
import type { BlobChanges, Storage, StoredRecord } from './storage';

const NOUNS: Record<Collection, string> = {
  corpora: 'corpus',
  sets: 'contrastive set',
  models: 'model',
  evaluations: 'evaluation',
  studies: 'study',
  ratings: 'human evaluation',
};

const CHUNK_BYTES = 8 * 2 ** 20;

function validate<C extends Collection>(collection: C, record: Omit<StoredRecord, 'blobs'>): RecordOf<C> {
  const result = RECORD_SCHEMAS[collection].safeParse(record.value);
  if (result.success) return result.data as RecordOf<C>;
  const [{ path, message }] = result.error.issues;
  throw new InputError(
    `The stored ${NOUNS[collection]} ${record.id} is damaged, or from a newer Segue (${path.join('.')}: ${message}).`,
  );
}

const missing = (collection: Collection, id: string): InputError =>
  new InputError(`There is no ${NOUNS[collection]} ${id}. It may have been deleted.`);

/** Cuts bytes into chunks of a size that storage handles well. */
export function* inChunks(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
    yield bytes.subarray(start, start + CHUNK_BYTES);
}

export function jsonBlob(value: unknown): Stream<Uint8Array> {
  return inChunks(new TextEncoder().encode(JSON.stringify(value)));
}

export class Library {
  constructor(readonly storage: Storage) {}

  async find<C extends Collection>(collection: C, id: string): Promise<RecordOf<C> | undefined> {
    const record = await this.storage.read(collection, id);
    return record && validate(collection, record);
  }

  async get<C extends Collection>(collection: C, id: string): Promise<RecordOf<C>> {
    const record = await this.find(collection, id);
    if (!record) throw missing(collection, id);
    return record;
  }

  /** Newest first. */
  async list<C extends Collection>(collection: C): Promise<RecordOf<C>[]> {
    const records = await this.storage.list(collection);
    return records.map((record) => validate(collection, record)).sort((a, b) => b.createdAt - a.createdAt);
  }

  async save<C extends Collection>(collection: C, record: RecordOf<C>, blobs?: BlobChanges): Promise<void> {
    await this.storage.write(collection, record.id, () => record, blobs);
  }

  /** Changes a record as it is at that moment, so that what another tab or worker has just written is kept. */
  async update<C extends Collection>(
    collection: C,
    id: string,
    change: (record: RecordOf<C>) => RecordOf<C>,
    blobs?: BlobChanges,
  ): Promise<void> {
    function changed(value: unknown): RecordOf<C> {
      if (value === undefined) throw missing(collection, id);
      return change(validate(collection, { id, value }));
    }
    await this.storage.write(collection, id, changed, blobs);
  }

  async hasBlob(collection: Collection, id: string, blob: string): Promise<boolean> {
    const record = await this.storage.read(collection, id);
    return record !== undefined && Object.hasOwn(record.blobs, blob);
  }

  async readBytes(collection: Collection, id: string, blob: string): Promise<Uint8Array> {
    return concatBytes(await collect(this.storage.readChunks(collection, id, blob)));
  }

  async readJson<T>(collection: Collection, id: string, blob: string): Promise<T> {
    return JSON.parse(new TextDecoder().decode(await this.readBytes(collection, id, blob))) as T;
  }
}
