/** A driver or compiler that computes wrongly tends to do so in silence, so each device is tried once at start. */
import { range, sum } from '../base/collections';
import { device } from './device';
import { linear } from './ops/linear';
import { Parameters } from './parameters';
import { evaluate, uploadMatrix } from './tensors';

const [ROWS, INPUTS, OUTPUTS] = [13, 24, 40];

export async function selfCheck(): Promise<void> {
  const x = Float32Array.from({ length: ROWS * INPUTS }, (_, i) => Math.sin(i));
  const w = Float32Array.from({ length: OUTPUTS * INPUTS }, (_, i) => Math.cos(3 * i));
  const parameters = new Parameters([{ name: 'weight', shape: [OUTPUTS, INPUTS] }]);
  try {
    const weight = parameters.get('weight');
    parameters.weights.write(weight, w);
    const result = await evaluate(() => linear(uploadMatrix(x, INPUTS), { weight }, { activation: 'swish' }));
    result.forEach((found, i) => {
      const [row, output] = [Math.floor(i / OUTPUTS), i % OUTPUTS];
      const z = sum(range(INPUTS).map((k) => x[row * INPUTS + k] * w[output * INPUTS + k]));
      const wanted = z / (1 + Math.exp(-z));
      if (!(Math.abs(found - wanted) < 1e-3))
        throw new Error(
          `${device().info.name} gave ${found} where ${wanted} is right. Choose another device.`,
        );
    });
  } finally {
    parameters.dispose();
  }
}
