import type { Tensor2D } from '@tensorflow/tfjs-core';
import { device } from '../device';
import { emptyMatrix, whole } from '../tensors';

/**
 * Row i of the result is first[indices[i]], or second[~indices[i]] where the index is negative. Search reorders
 * and extends its key-value cache with it, in one pass. indices: int32 [rows, 1]
 */
export function gatherRows(first: Tensor2D, second: Tensor2D, indices: Tensor2D): Tensor2D {
  const [rows, width] = [indices.shape[0], first.shape[1]];
  const out = emptyMatrix(rows, width);
  const spans = { first: whole(first), second: whole(second), indices: whole(indices), out: whole(out) };
  device().kernels.gatherRows({ ...spans, rows, width });
  return out;
}
