/** Another toolkit's tensors as ours. Their shapes are checked at once, and their values as they are read. */
import { sum } from '../../base/collections';
import { elementCount, type LazyTensor, type LazyTensors } from '../../formats/safetensors';
import type { Architecture } from '../../library/settings';
import { parameterShapes } from '../model-size';
import { lazyWeights, type WeightSource } from './source';

export type Fail = (cause: string) => Error;

/** The exponent of an infinity or a NaN. */
const ALL_ONES = 0x7f800000;

function firstNonNumber(values: Float32Array): number | undefined {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  for (let i = 0; i < bits.length; i++) if ((bits[i] & ALL_ONES) === ALL_ONES) return values[i];
  return undefined;
}

/** The rows of each in turn. */
function stacked(parts: LazyTensor[]): LazyTensor {
  if (parts.length === 1) return parts[0];
  const shape = [sum(parts.map((part) => part.shape[0])), ...parts[0].shape.slice(1)];
  async function read(): Promise<Float32Array> {
    const values = new Float32Array(elementCount(shape));
    for (const [i, part] of parts.entries()) values.set(await part.read(), i * elementCount(part.shape));
    return values;
  }
  return { shape, read };
}

/** `theirNames` gives the tensors whose rows make up one of ours. */
export function convertWeights(
  theirs: LazyTensors,
  architecture: Architecture,
  theirNames: (ours: string) => string[],
  fail: Fail,
): WeightSource {
  function find(name: string): LazyTensor {
    const tensor = theirs.get(name);
    if (!tensor) throw fail(`the weights lack the tensor ${name}.`);
    return tensor;
  }
  const ours: LazyTensors = new Map();
  for (const { name, shape } of parameterShapes(architecture)) {
    const parts = theirNames(name).map(find);
    const tensor = stacked(parts);
    if (
      String(tensor.shape) !== String(shape) ||
      parts.some((part) => String(part.shape) !== String(parts[0].shape))
    )
      throw fail(
        `the weights do not match the configuration: ${name} is [${tensor.shape.join(', ')}], not [${shape.join(', ')}].`,
      );
    async function read(): Promise<Float32Array> {
      const values = await tensor.read();
      const stray = firstNonNumber(values);
      if (stray !== undefined) throw fail(`the weights are damaged: ${name} holds ${stray}.`);
      return values;
    }
    ours.set(name, { shape, read });
  }
  return lazyWeights(ours);
}
