/** The seam between where weights lie and what uses them. */
import {
  asLazy,
  bytesOf,
  safetensorsHeader,
  type LazyTensors,
  type NamedTensor,
  type Tensors,
} from '../../formats/safetensors';
import { inChunks } from '../../library/library';
import type { ParameterShape } from '../families/sizing';

/**
 * Named tensors that come one at a time, as often as they are asked for, so that no file is ever whole in memory.
 * Damage may show only after the last of them, so nothing made from them counts before the end.
 */
export interface WeightSource extends AsyncIterable<[name: string, tensor: NamedTensor]> {
  /** In the order in which they come. */
  readonly shapes: readonly ParameterShape[];
}

/** By name, which is the order of a model's checksum. */
export function lazyWeights(tensors: LazyTensors): WeightSource {
  const sorted = [...tensors].sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    shapes: sorted.map(([name, { shape }]) => ({ name, shape })),
    async *[Symbol.asyncIterator]() {
      for (const [name, tensor] of sorted) yield [name, { shape: tensor.shape, values: await tensor.read() }];
    },
  };
}

export const heldWeights = (tensors: Tensors): WeightSource => lazyWeights(asLazy(tensors));

/** Throws if they are damaged. */
export async function readThrough(weights: WeightSource): Promise<void> {
  for await (const tensor of weights) void tensor;
}

/** A safetensors file. `shapes` may name the same run of values otherwise, or cut it otherwise. */
export async function* weightsFile(
  weights: WeightSource,
  metadata: Record<string, string>,
  shapes = weights.shapes,
): AsyncGenerator<Uint8Array> {
  yield safetensorsHeader(shapes, metadata);
  for await (const [, { values }] of weights) yield* inChunks(bytesOf(values));
}
