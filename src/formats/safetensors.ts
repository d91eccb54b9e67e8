/** The safetensors format: the header's length in 8 bytes, a JSON header, then little-endian tensor data. */
import { z } from 'zod';
import { fileError } from '../base/errors';
import { isNumberType, NUMBER_BYTES, toFloat32, type NumberType } from './number-types';

export interface NamedTensor {
  shape: number[];
  values: Float32Array;
}
export type Tensors = Map<string, NamedTensor>;

export interface Safetensors {
  tensors: Tensors;
  metadata: Record<string, string>;
}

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

export function readSafetensors(bytes: Uint8Array, file: string): Safetensors {
  const fail = (cause: string): Error => fileError(file, undefined, cause);
  if (bytes.length < 10 || bytes[8] !== 0x7b) throw fail('this is not a safetensors file.');
  const start = 8 + Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  if (start > bytes.length) throw fail('the file is cut short, inside its header.');
  const header = parseHeader(bytes.subarray(8, start));
  if (!header) throw fail('its safetensors header is damaged.');

  const { __metadata__: metadata, ...entries } = header;
  const tensors: Tensors = new Map();
  for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries(entries)) {
    const [from, to] = offsets.map((offset) => start + offset);
    if (!isNumberType(dtype)) throw fail(`the tensor ${name} is of type ${dtype}, which cannot be read.`);
    if (to - from !== NUMBER_BYTES[dtype] * elementCount(shape))
      throw fail(`the tensor ${name} has the wrong size for its shape.`);
    if (to > bytes.length) throw fail(`the file is cut short, inside the tensor ${name}.`);
    tensors.set(name, { shape, values: toFloat32(bytes.subarray(from, to), dtype) });
  }
  return { tensors, metadata };
}
