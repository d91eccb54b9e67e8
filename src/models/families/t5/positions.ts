/** T5 has no position embedding. Each head adds a learnt number to a score, by how far the key is from the query. */
import { keep, type Tensor2D } from '@tensorflow/tfjs-core';
import { range } from '../../../base/collections';
import { roundUp, uploadMatrix } from '../../../engine/tensors';
import type { T5Architecture } from '../../../library/settings';

/** Half of the buckets hold one distance each. The rest widen logarithmically, and the last has no end. */
function bucketOfDistance(distance: number, buckets: number, maxDistance: number): number {
  const exact = Math.floor(buckets / 2);
  if (distance < exact) return distance;
  // Rounded as the published code rounds, since some distances lie exactly between two buckets.
  const { fround } = Math;
  const share = fround(fround(Math.log(fround(distance / exact))) / fround(Math.log(maxDistance / exact)));
  return Math.min(exact + Math.floor(fround(share * (buckets - exact))), buckets - 1);
}

/** For a key that stands `offset` places after its query. The encoder gives half of its buckets to later keys. */
export function bucketOf(
  offset: number,
  stack: 'encoder' | 'decoder',
  { buckets, maxDistance }: Pick<T5Architecture, 'buckets' | 'maxDistance'>,
): number {
  if (stack === 'decoder') return bucketOfDistance(Math.max(0, -offset), buckets, maxDistance);
  const half = Math.floor(buckets / 2);
  return (offset > 0 ? half : 0) + bucketOfDistance(Math.abs(offset), half, maxDistance);
}

/** int32 [heads, 2 × reach]: for each offset from -reach on, the flat index of its bias in [buckets, heads]. */
export function biasIndices(stack: 'encoder' | 'decoder', architecture: T5Architecture): Tensor2D {
  const { heads, maxDistance } = architecture;
  const reach = roundUp(maxDistance + 1, 4);
  const buckets = range(2 * reach).map((column) => bucketOf(column - reach, stack, architecture));
  const indices = range(heads).flatMap((head) => buckets.map((bucket) => bucket * heads + head));
  return keep(uploadMatrix(Int32Array.from(indices), 2 * reach));
}
