/**
 * A dictionary of tensors as `torch.save` writes it. A pickle describes each tensor as a view of a storage. The
 * storages' bytes are the other entries of a zip file or, before PyTorch 1.6, follow the pickle.
 */
import { unzipSync } from 'fflate';
import { z } from 'zod';
import { fileError } from '../../base/errors';
import { NUMBER_BYTES, toFloat32, type NumberType } from '../number-types';
import { elementCount, isLfsPointer, LFS_POINTER, type NamedTensor, type Tensors } from '../safetensors';
import { asList, cutShort, damaged, PickleError, PickleReader, type PickleRules } from './pickle';

/** Views that are not contiguous are copied, so a small file could otherwise ask for any amount of memory. */
const MAX_GROWTH = 16;
/** The pickled number with which the legacy form starts. */
const LEGACY_MAGIC = [0x8a, 0x0a, 0x6c, 0xfc, 0x9c, 0x46, 0xf9, 0x20, 0x6a, 0xa8, 0x50, 0x19];

const STORAGE_TYPES = new Map<string, NumberType>([
  ['torch.DoubleStorage', 'F64'],
  ['torch.FloatStorage', 'F32'],
  ['torch.HalfStorage', 'F16'],
  ['torch.BFloat16Storage', 'BF16'],
  ['torch.LongStorage', 'I64'],
  ['torch.IntStorage', 'I32'],
]);

class Storage {
  values?: Float32Array;

  constructor(
    readonly type: NumberType,
    readonly length: number,
  ) {}

  fill(bytes: Uint8Array | undefined): void {
    if (bytes?.length !== this.length * NUMBER_BYTES[this.type]) throw damaged();
    this.values = toFloat32(bytes, this.type);
  }
}

class View {
  constructor(
    readonly storage: Storage,
    readonly offset: number,
    readonly shape: number[],
    readonly strides: number[],
  ) {}
}

const size = z.number().int().min(0);
const viewArguments = z.tuple([z.instanceof(Storage), size, z.array(size), z.array(size)]);
const storageId = z.tuple([
  z.literal('storage'),
  z.enum([...STORAGE_TYPES.values()]),
  z.string(),
  z.string(),
  size,
]);
const pairs = z.array(z.tuple([z.unknown(), z.unknown()])).default([]);

function parse<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (!result.success) throw damaged();
  return result.data;
}

const view = (list: unknown[]): View => new View(...parse(viewArguments, list.slice(0, 4)));

/** With the storage types, these are all the names that a file may use. */
const CONSTRUCTS = new Map<string, (list: unknown[]) => unknown>([
  ['collections.OrderedDict', ([items]) => new Map(parse(pairs, items))],
  ['torch._utils._rebuild_tensor', view],
  ['torch._utils._rebuild_tensor_v2', view],
  ['torch._utils._rebuild_parameter', ([tensor]) => tensor],
]);

function rulesFor(storages: Map<string, Storage>): PickleRules {
  return {
    resolve(name) {
      const meaning = CONSTRUCTS.get(name) ?? STORAGE_TYPES.get(name);
      if (meaning) return meaning;
      throw new PickleError(
        `it asks for ${name.slice(0, 80)}, and Segue reads only plain tensors. Save the model's state_dict() alone.`,
      );
    },
    persistent(id) {
      const [, type, key, , length] = parse(storageId, asList(id).slice(0, 5));
      const storage = storages.get(key) ?? new Storage(type, length);
      storages.set(key, storage);
      return storage;
    },
  };
}

function unzip(bytes: Uint8Array): Map<string, Uint8Array> {
  let unpacked = 0;
  try {
    const entries = unzipSync(bytes, {
      filter: ({ originalSize }) => (unpacked += originalSize) <= MAX_GROWTH * bytes.length,
    });
    // Every entry lies in one folder, named after the file as it was saved.
    return new Map(Object.entries(entries).map(([name, data]) => [name.slice(name.indexOf('/') + 1), data]));
  } catch {
    throw new PickleError('the file is cut short or damaged.');
  }
}

function readZipForm(bytes: Uint8Array): unknown {
  const entries = unzip(bytes);
  const pickle = entries.get('data.pkl');
  if (!pickle) throw new PickleError('this archive holds no PyTorch weights.');
  if (new TextDecoder().decode(entries.get('byteorder')) === 'big')
    throw new PickleError('it was saved on a big-endian machine.');
  const storages = new Map<string, Storage>();
  const contents = new PickleReader(pickle, rulesFor(storages)).read();
  for (const [key, storage] of storages) storage.fill(entries.get(`data/${key}`));
  return contents;
}

function readLegacyForm(bytes: Uint8Array): unknown {
  const storages = new Map<string, Storage>();
  const reader = new PickleReader(bytes, rulesFor(storages));
  const [, , machine, contents, keys] = Array.from({ length: 5 }, () => reader.read());
  if (machine instanceof Map && machine.get('little_endian') === false)
    throw new PickleError('it was saved on a big-endian machine.');
  for (const key of parse(z.array(z.string()), keys)) {
    const storage = storages.get(key);
    if (!storage) throw damaged();
    storage.fill(reader.take(reader.unsigned(8) * NUMBER_BYTES[storage.type]));
  }
  return contents;
}

function tensorOf(
  { storage: { values }, offset, shape, strides }: View,
  spend: (bytes: number) => void,
): NamedTensor {
  if (!values) throw cutShort();
  const count = elementCount(shape);
  const last = shape.reduce((at, length, axis) => at + (length - 1) * strides[axis], offset);
  if (count > 0 && !(last < values.length)) throw damaged();
  if (shape.every((length, axis) => length === 1 || strides[axis] === elementCount(shape.slice(axis + 1))))
    return { shape, values: values.subarray(offset, offset + count) };
  spend(4 * count);
  const copy = new Float32Array(count).map((_, index) => {
    let at = offset;
    for (let axis = shape.length - 1; axis >= 0; index = Math.floor(index / shape[axis--]))
      at += (index % shape[axis]) * strides[axis];
    return values[at];
  });
  return { shape, values: copy };
}

function readContents(bytes: Uint8Array): unknown {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b) return readZipForm(bytes);
  // From protocol 4 on, a frame's header comes before the number.
  if ([2, 11].some((start) => LEGACY_MAGIC.every((byte, i) => bytes[start + i] === byte)))
    return readLegacyForm(bytes);
  if (isLfsPointer(bytes)) throw new PickleError(LFS_POINTER);
  throw new PickleError('this is not a PyTorch weights file.');
}

/** The file's tensors as float32. Those that share a storage in the file, as tied weights do, share it here. */
export function readTorchFile(bytes: Uint8Array, fileName: string): Tensors {
  let allowance = MAX_GROWTH * bytes.length;
  const spend = (copied: number): void => {
    if ((allowance -= copied) < 0) throw new PickleError('its tensors are far larger than the file.');
  };
  try {
    const contents = readContents(bytes);
    const tensors: Tensors = new Map();
    for (const [name, value] of contents instanceof Map ? (contents as Map<unknown, unknown>) : [])
      if (typeof name === 'string' && value instanceof View) tensors.set(name, tensorOf(value, spend));
    if (tensors.size === 0)
      throw new PickleError("it holds no named tensors. Save the model's state_dict() alone.");
    return tensors;
  } catch (error) {
    throw error instanceof PickleError ? fileError(fileName, undefined, error.message) : error;
  }
}
