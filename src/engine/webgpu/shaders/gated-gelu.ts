import type { GatedGelu, GatedGeluGradient } from '../../kernels';
import type { Launch } from '../program';
import { DROPOUT, eachIndex, overIndices, SIGMOID, withDropout } from './common';

/** GELU's tanh approximation is z × opening(z), since 1 + tanh(u) = 2 sigmoid(2u). */
const HELPERS = `${DROPOUT}${SIGMOID}
  const LINEAR = ${2 * Math.sqrt(2 / Math.PI)};
  const CUBIC = LINEAR * 0.044715;
  fn opening(z: vec4f) -> vec4f { return sigmoid(z * (LINEAR + CUBIC * z * z)); }`;

export function gatedGelu({ gate, x, out, dropout }: GatedGelu): Launch {
  const launch = overIndices(out.length / 4, {
    key: 'gated gelu',
    source: () => HELPERS + eachIndex('out[i] = gate[i] * opening(gate[i]) * x[i] * kept4(i);'),
    reads: { gate, x },
    writes: { out },
    integers: {},
  });
  return withDropout(dropout, launch);
}

export function gatedGeluGradient(call: GatedGeluGradient): Launch {
  const { gate, x, gradient, gateGradient, xGradient, dropout } = call;
  const launch = overIndices(x.length / 4, {
    key: 'gated gelu gradient',
    source: () =>
      HELPERS +
      eachIndex(`
        let g = gradient[i] * kept4(i);
        let z = gate[i];
        let s = opening(z);
        gateGradient[i] = g * x[i] * s * (1.0 + z * (1.0 - s) * (LINEAR + 3.0 * CUBIC * z * z));
        xGradient[i] = g * z * s;`),
    reads: { gate, x, gradient },
    writes: { gateGradient, xGradient },
    integers: {},
  });
  return withDropout(dropout, launch);
}
