/** Checks a bundle from end to end, and presents it as a library that can be read without storing anything. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { z } from 'zod';
import { collect, concatBytes, sum, type Stream } from '../../base/collections';
import { fileError } from '../../base/errors';
import type { InputFile } from '../../formats/input-file';
import { Library } from '../library';
import { RECORD_SCHEMAS, type RecordKey } from '../records';
import type { Storage, StoredRecord } from '../storage';
import { BUNDLE_FORMAT, cardSchema, CHECKSUM_BYTES, entrySchema, LENGTH_BYTES, MAGIC } from './format';
import type { BundleCard } from './format';

export interface OpenBundle {
  card: BundleCard;
  keys: RecordKey[];
  /** Read-only, and read from the file as it is needed. */
  library: Library;
}

interface Span {
  start: number;
  length: number;
}

interface Entry extends RecordKey {
  value: unknown;
  blobs: Map<string, Span[]>;
}

const LONGEST_FIRST_LINE = 32;

const refusal = (file: InputFile, cause: string): Error => fileError(file.name, undefined, cause);

const damaged = (file: InputFile): Error =>
  refusal(file, 'this bundle is cut short or altered: its checksum does not match. Copy it again.');

function slice(file: InputFile, { start, length }: Span): Stream<Uint8Array> {
  if (!file.slice) throw refusal(file, 'unpack this bundle first.');
  return file.slice(start, start + length);
}

const read = async (file: InputFile, span: Span): Promise<Uint8Array> =>
  concatBytes(await collect(slice(file, span)));

/** Returns the length of the first line. */
async function checkVersion(file: InputFile): Promise<number> {
  const start = await read(file, { start: 0, length: Math.min(file.size, LONGEST_FIRST_LINE) });
  const text = new TextDecoder().decode(start);
  if (!text.startsWith(MAGIC)) throw refusal(file, 'this is not a Segue bundle.');
  const version = /^([1-9]\d*)\n/.exec(text.slice(MAGIC.length));
  if (!version) throw damaged(file);
  if (Number(version[1]) > BUNDLE_FORMAT)
    throw refusal(file, `this bundle has format ${version[1]}, from a newer Segue. Update Segue to open it.`);
  return MAGIC.length + version[0].length;
}

async function checkSum(file: InputFile, onProgress?: (fraction: number) => void): Promise<void> {
  const length = file.size - CHECKSUM_BYTES;
  if (length < 0) throw damaged(file);
  const checksum = sha256.create();
  let done = 0;
  for await (const bytes of slice(file, { start: 0, length })) {
    checksum.update(bytes);
    onProgress?.((done += bytes.length) / length);
  }
  const stated = await read(file, { start: length, length: CHECKSUM_BYTES });
  if (bytesToHex(checksum.digest()) !== bytesToHex(stated)) throw damaged(file);
}

async function readIndex(file: InputFile, start: number): Promise<{ card: BundleCard; entries: Entry[] }> {
  const end = file.size - CHECKSUM_BYTES;
  const invalid = (what: string): Error =>
    refusal(file, `this bundle is not valid, or is from a newer Segue (${what}).`);
  let at = start;

  async function nextFrame(): Promise<Span> {
    if (at + LENGTH_BYTES > end) throw invalid('a part is missing');
    const length = new DataView((await read(file, { start: at, length: LENGTH_BYTES })).buffer);
    const span = { start: at + LENGTH_BYTES, length: length.getUint32(0, true) };
    if ((at = span.start + span.length) > end) throw invalid('a part runs past the end');
    return span;
  }

  function validated<T>(schema: z.ZodType<T>, value: unknown): T {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    const [{ path, message }] = result.error.issues;
    throw invalid(`${path.join('.')}: ${message}`);
  }

  async function nextJson(): Promise<unknown> {
    const text = new TextDecoder().decode(await read(file, await nextFrame()));
    try {
      return JSON.parse(text);
    } catch {
      throw invalid('a part is not JSON');
    }
  }

  const card = validated(cardSchema, await nextJson());
  const entries: Entry[] = [];
  while (entries.length < card.records) {
    const { collection, value, blobs: listed } = validated(entrySchema, await nextJson());
    validated<unknown>(RECORD_SCHEMAS[collection], value);
    const blobs = new Map<string, Span[]>();
    for (const { name, chunks } of listed) {
      const spans: Span[] = [];
      while (spans.length < chunks) spans.push(await nextFrame());
      blobs.set(name, spans);
    }
    entries.push({ collection, id: value.id, value, blobs });
  }
  if (at !== end) throw invalid('it has more parts than it lists');
  return { card, entries };
}

function storageOver(file: InputFile, entries: readonly Entry[]): Storage {
  const find = (collection: string, id: string): Entry | undefined =>
    entries.find((entry) => entry.collection === collection && entry.id === id);
  const recordOf = ({ id, value, blobs }: Entry): StoredRecord => {
    const infos = [...blobs].map(
      ([name, spans]) =>
        [name, { chunks: spans.length, bytes: sum(spans.map(({ length }) => length)) }] as const,
    );
    return { id, value, blobs: Object.fromEntries(infos) };
  };
  const refuse = (): Promise<never> => Promise.reject(new Error('A bundle cannot be changed.'));
  return {
    async read(collection, id) {
      const entry = find(collection, id);
      return entry && recordOf(entry);
    },
    list: async (collection) => entries.filter((entry) => entry.collection === collection).map(recordOf),
    async *readChunks(collection, id, blob, first = 0) {
      const spans = find(collection, id)?.blobs.get(blob);
      if (!spans) throw refusal(file, `this bundle lacks the part "${blob}" of ${id}.`);
      for (const span of spans.slice(first)) yield await read(file, span);
    },
    write: refuse,
    remove: refuse,
    sweep: refuse,
    tryLock: refuse,
    isLocked: async () => false,
  };
}

/** Refuses a file that is not a bundle, is cut short or altered, or is from a newer Segue. */
export async function openBundle(
  file: InputFile,
  onProgress?: (fraction: number) => void,
): Promise<OpenBundle> {
  const start = await checkVersion(file);
  await checkSum(file, onProgress);
  const { card, entries } = await readIndex(file, start);
  const keys = entries.map(({ collection, id }) => ({ collection, id }));
  return { card, keys, library: new Library(storageOver(file, entries)) };
}
