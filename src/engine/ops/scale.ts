import type { Tensor2D } from '@tensorflow/tfjs-core';
import { device } from '../device';
import type { Dropout } from '../kernels';
import { defineOperation } from '../tape';
import { emptyMatrix, whole } from '../tensors';

function masked(x: Tensor2D, dropout: Dropout): Tensor2D {
  const out = emptyMatrix(...x.shape);
  device().kernels.gate({
    gradient: whole(x),
    reference: whole(x),
    out: whole(out),
    activation: 'none',
    dropout,
  });
  return out;
}

const operation = defineOperation<{ x: Tensor2D }, Dropout>('SegueScale', {
  forward: ({ x }, dropout) => masked(x, dropout),
  saves: [],
  backward: (gradient, _inputs, _result, dropout) => ({ x: masked(gradient, dropout) }),
});

/** dropout(x) × factor. x: [rows, width] → [rows, width] */
export function scale(x: Tensor2D, factor: number, dropout: Dropout): Tensor2D {
  const mask = { ...dropout, scale: dropout.scale * factor };
  return mask.scale === 1 && mask.threshold === 0 ? x : operation({ x }, mask);
}
