import type { Tensor2D } from '@tensorflow/tfjs-core';
import { device } from '../device';
import type { Parameter } from '../parameters';
import { defineOperation } from '../tape';
import { emptyMatrix, whole } from '../tensors';

export interface Norm {
  gain: Parameter;
  bias: Parameter;
  epsilon: number;
}

const operation = defineOperation<{ x: Tensor2D }, Norm>('SegueLayerNorm', {
  forward({ x }, { gain, bias, epsilon }) {
    const [rows, width] = x.shape;
    const out = emptyMatrix(rows, width);
    const parameters = { gain: gain.weights, bias: bias.weights, epsilon };
    device().kernels.layerNorm({ x: whole(x), out: whole(out), rows, width, ...parameters });
    return out;
  },

  saves: ['x'],
  backward(gradient, { x }, _result, { gain, bias, epsilon }) {
    const [rows, width] = x.shape;
    const xGradient = emptyMatrix(rows, width);
    device().kernels.layerNormGradient({
      x: whole(x),
      gain: gain.weights,
      gradient: whole(gradient),
      xGradient: whole(xGradient),
      parameterGradients: gain.gradient && bias.gradient && { gain: gain.gradient, bias: bias.gradient },
      scratch: whole(emptyMatrix(rows, 2)),
      rows,
      width,
      epsilon,
    });
    return { x: xGradient };
  },
});

/** x: [rows, width] → [rows, width] */
export function layerNorm(x: Tensor2D, norm: Norm): Tensor2D {
  return operation({ x }, norm);
}
