import type { Tensor2D } from '@tensorflow/tfjs-core';
import { device } from '../device';
import type { Dropout } from '../kernels';
import { defineOperation } from '../tape';
import { emptyMatrix, whole } from '../tensors';

const operation = defineOperation<{ gate: Tensor2D; x: Tensor2D }, { dropout: Dropout }>('SegueGatedGelu', {
  forward({ gate, x }, { dropout }) {
    const out = emptyMatrix(...x.shape);
    device().kernels.gatedGelu({ gate: whole(gate), x: whole(x), out: whole(out), dropout });
    return out;
  },

  saves: ['gate', 'x'],
  backward(gradient, { gate, x }, _result, { dropout }) {
    const gradients = { gate: emptyMatrix(...x.shape), x: emptyMatrix(...x.shape) };
    device().kernels.gatedGeluGradient({
      gate: whole(gate),
      x: whole(x),
      gradient: whole(gradient),
      gateGradient: whole(gradients.gate),
      xGradient: whole(gradients.x),
      dropout,
    });
    return gradients;
  },
});

/** dropout(gelu(gate) × x), the GEGLU of Shazeer (2020). All three are [rows, width]. */
export function gatedGelu(gate: Tensor2D, x: Tensor2D, dropout: Dropout): Tensor2D {
  return operation({ gate, x }, { dropout });
}
