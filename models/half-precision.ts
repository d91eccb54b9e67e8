import { Float16Array } from '@petamoriken/float16';
import { concatBytes } from '../src/base/collections';
import { safetensorsHeader, type Tensors } from '../src/formats/safetensors';
import { modelMetadata, type ModelFile } from '../src/models/weights/model-file';

/** A model file of half the size. Its checksum is of the rounded weights, which are what a reader gets. */
export function writeHalfPrecision({ description, tensors }: ModelFile): Uint8Array {
  const rounded: Tensors = new Map();
  const data: Uint8Array[] = [];
  for (const [name, { shape, values }] of tensors) {
    const halves = new Float16Array(values);
    rounded.set(name, { shape, values: Float32Array.from(halves) });
    data.push(new Uint8Array(halves.buffer));
  }
  const entries = [...tensors].map(([name, { shape }]) => ({ name, shape }));
  const header = safetensorsHeader(entries, modelMetadata({ description, tensors: rounded }), 'F16');
  return concatBytes([header, ...data]);
}
