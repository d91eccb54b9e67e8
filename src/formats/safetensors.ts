/** The safetensors format: the header's length in 8 bytes, a JSON header, then little-endian tensor data. */
import { z } from 'zod';
import { concatBytes } from '../base/collections';
import { fileError } from '../base/errors';
import { ByteReader } from './byte-reader';
import { fileFromBlob, type InputFile } from './input-file';
import { blobOf } from './blobs';
import { isNumberType, NUMBER_BYTES, toFloat32, type NumberType } from './number-types';

export interface NamedTensor {
  shape: number[];
  values: Float32Array;
}
export type Tensors = Map<string, NamedTensor>;

/** A tensor whose values stay where they are until they are asked for. */
export interface LazyTensor {
  shape: number[];
  read(): Promise<Float32Array>;
}
export type LazyTensors = Map<string, LazyTensor>;

export function asLazy(tensors: Tensors): LazyTensors {
  return new Map(
    [...tensors].map(([name, { shape, values }]) => [name, { shape, read: async () => values }]),
  );
}

/** Where a tensor lies in its file. */
interface Entry {
  name: string;
  shape: number[];
  type: NumberType;
  start: number;
  end: number;
}

export interface Layout {
  /** In the order of their data. */
  entries: Entry[];
  metadata: Record<string, string>;
}

export interface Safetensors {
  tensors: Tensors;
  metadata: Record<string, string>;
}

/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;
/** The header's length, and its opening brace. */
const LEAD_BYTES = 9;

const size = z.number().int().min(0);
const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(size),
  data_offsets: z.tuple([size, size]),
});
const headerSchema = z
  .object({ __metadata__: z.record(z.string(), z.string()).default({}) })
  .catchall(entrySchema);

export function bytesOf(values: Float32Array): Uint8Array {
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}

export const elementCount = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

/** All that precedes the data of tensors with these names and shapes, in this order. */
export function safetensorsHeader(
  entries: Iterable<{ name: string; shape: number[] }>,
  metadata: Record<string, string>,
  dtype: NumberType = 'F32',
): Uint8Array {
  const header: Record<string, unknown> = { __metadata__: metadata };
  let offset = 0;
  for (const { name, shape } of entries)
    header[name] = {
      dtype,
      shape,
      data_offsets: [offset, (offset += NUMBER_BYTES[dtype] * elementCount(shape))],
    };
  const json = new TextEncoder().encode(JSON.stringify(header));
  // Padded with spaces, so that the data is aligned.
  const bytes = new Uint8Array(8 + Math.ceil(json.length / 8) * 8).fill(0x20);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(bytes.length - 8), true);
  bytes.set(json, 8);
  return bytes;
}

function parseHeader(bytes: Uint8Array): z.infer<typeof headerSchema> | undefined {
  try {
    return headerSchema.safeParse(JSON.parse(new TextDecoder().decode(bytes))).data;
  } catch {
    return undefined;
  }
}

/** What a clone without Git LFS has in place of weights. */
export const isLfsPointer = (bytes: Uint8Array): boolean =>
  new TextDecoder().decode(bytes.subarray(0, LEAD_BYTES)) === 'version h';
export const LFS_POINTER = 'this only points to the weights. Fetch them with "git lfs pull".';

/** Where the data begins, from a file's first bytes. */
function dataStart(lead: Uint8Array, file: string, fileSize: number): number {
  const fail = (cause: string): Error => fileError(file, undefined, cause);
  if (isLfsPointer(lead)) throw fail(LFS_POINTER);
  if (lead[8] !== 0x7b) throw fail('this is not a safetensors file.');
  const start = 8 + Number(new DataView(lead.buffer, lead.byteOffset).getBigUint64(0, true));
  if (start > fileSize) throw fail('the file is cut short, inside its header.');
  if (start < LEAD_BYTES || start > MAX_HEADER_BYTES) throw fail('its safetensors header is damaged.');
  return start;
}

function layoutOf(headerBytes: Uint8Array, file: string, fileSize: number): Layout {
  const fail = (cause: string): Error => fileError(file, undefined, cause);
  const header = parseHeader(headerBytes);
  if (!header) throw fail('its safetensors header is damaged.');
  const { __metadata__: metadata, ...described } = header;
  const entries = Object.entries(described).map(([name, { dtype: type, shape, data_offsets: offsets }]) => {
    const [start, end] = offsets.map((offset) => 8 + headerBytes.length + offset);
    if (!isNumberType(type)) throw fail(`the tensor ${name} is of type ${type}, which cannot be read.`);
    if (end - start !== NUMBER_BYTES[type] * elementCount(shape))
      throw fail(`the tensor ${name} has the wrong size for its shape.`);
    if (end > fileSize) throw fail(`the file is cut short, inside the tensor ${name}.`);
    return { name, shape, type, start, end };
  });
  entries.sort((a, b) => a.start - b.start || a.end - b.end);
  const misplaced = entries.find(({ start }, i) => start !== (entries[i - 1]?.end ?? 8 + headerBytes.length));
  if (misplaced) throw fail(`the tensor ${misplaced.name} does not start where the one before it ends.`);
  return { entries, metadata };
}

export function readSafetensors(bytes: Uint8Array, file: string): Safetensors {
  const header = bytes.subarray(8, dataStart(bytes.subarray(0, LEAD_BYTES), file, bytes.length));
  const { entries, metadata } = layoutOf(header, file, bytes.length);
  const tensors: Tensors = new Map();
  for (const { name, shape, type, start, end } of entries)
    tensors.set(name, { shape, values: toFloat32(bytes.subarray(start, end), type) });
  return { tensors, metadata };
}

/** Leaves `reader` at the first entry's data. */
export async function takeLayout(reader: ByteReader, { name, size }: InputFile): Promise<Layout> {
  const lead = await reader.take(Math.min(size, LEAD_BYTES));
  const rest = await reader.take(dataStart(lead, name, size) - LEAD_BYTES);
  return layoutOf(concatBytes([lead.subarray(8), rest]), name, size);
}

export async function takeValues(reader: ByteReader, { type, start, end }: Entry): Promise<Float32Array> {
  return toFloat32(await reader.take(end - start), type);
}

export function readLayout(file: InputFile): Promise<Layout> {
  const reader = new ByteReader(file.name, file.open());
  return takeLayout(reader, file).finally(() => reader.close());
}

/** Reads only the header. The tensors can then be read in any order. */
export async function openSafetensors(file: InputFile): Promise<LazyTensors> {
  const { slice } = file;
  // A file in an archive can only be read from its start. As a Blob, the browser may keep it on disk.
  if (!slice) return openSafetensors(fileFromBlob(file.name, await blobOf(file.open())));
  const lazy = (entry: Entry): LazyTensor => ({
    shape: entry.shape,
    read() {
      const reader = new ByteReader(file.name, slice(entry.start, entry.end));
      return takeValues(reader, entry).finally(() => reader.close());
    },
  });
  return new Map((await readLayout(file)).entries.map((entry) => [entry.name, lazy(entry)]));
}
