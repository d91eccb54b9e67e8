import type { Tensor2D } from '@tensorflow/tfjs-core';
import { device } from '../device';
import { NO_DROPOUT, type Activation, type Dropout, type Span } from '../kernels';
import type { Parameter } from '../parameters';
import { alias, defineOperation, isBackpropagating } from '../tape';
import { emptyMatrix, whole } from '../tensors';

export interface Projection {
  /** [outputs, inputs] */
  weight: Parameter;
  bias?: Parameter;
}

interface Epilogue {
  activation?: Activation;
  dropout?: Dropout;
}

/** The padded number of outputs, and the number of inputs. */
function dimensions({ weight }: Projection): [number, number] {
  return [weight.length / weight.shape[1], weight.shape[1]];
}

/** x: [rows, inputs] → [rows, outputs], off the tape */
export function project(
  x: Span,
  projection: Projection,
  epilogue?: Epilogue & { residual?: Span },
): Tensor2D {
  const [columns, depth] = dimensions(projection);
  const rows = x.length / depth;
  const out = emptyMatrix(rows, columns);
  const [b, bias] = [projection.weight.weights, projection.bias?.weights];
  device().kernels.matmul({
    a: x,
    b,
    out: whole(out),
    rows,
    columns,
    depth,
    transposeB: true,
    reusesB: !isBackpropagating(),
    bias,
    ...epilogue,
  });
  return out;
}

/** Given the gradient of `project`'s result, adds to the parameters' gradients and writes that of x. */
export function projectGradient(gradient: Span, x: Span, projection: Projection, xGradient: Span): void {
  const { kernels } = device();
  const { weight, bias } = projection;
  const [outputs, inputs] = dimensions(projection);
  const rows = x.length / inputs;
  if (bias?.gradient) kernels.sumRows({ x: gradient, out: bias.gradient, rows });
  if (weight.gradient) {
    const shape = { rows: outputs, columns: inputs, depth: rows };
    kernels.matmul({ a: gradient, b: x, out: weight.gradient, ...shape, transposeA: true, accumulate: true });
  }
  kernels.matmul({ a: gradient, b: weight.weights, out: xGradient, rows, columns: inputs, depth: outputs });
}

type Inputs = { x: Tensor2D } | { x: Tensor2D; residual: Tensor2D };

type Attributes = Required<Epilogue> & { projection: Projection; hasResidual: boolean };

const operation = defineOperation<Inputs, Attributes>('SegueLinear', {
  forward(inputs, { projection, activation, dropout }) {
    const residual = 'residual' in inputs ? whole(inputs.residual) : undefined;
    return project(whole(inputs.x), projection, { activation, dropout, residual });
  },

  saves: ['x'],
  backward(gradient, inputs, y, { projection, activation, dropout, hasResidual }): Inputs {
    let gated = whole(gradient);
    if (activation !== 'none' || dropout.threshold > 0) {
      // Swish's slope cannot be told from its output, so its input is computed again rather than kept.
      const reference = whole(activation === 'swish' ? project(whole(inputs.x), projection) : y);
      gated = whole(emptyMatrix(...gradient.shape));
      device().kernels.gate({ gradient: whole(gradient), reference, out: gated, activation, dropout });
    }
    const x = emptyMatrix(...inputs.x.shape);
    projectGradient(gated, whole(inputs.x), projection, whole(x));
    return hasResidual ? { x, residual: alias(gradient) } : { x };
  },
});

/** A layer has an activation or a residual, never both: relu's gradient is read from the output. */
export type LinearOptions = { dropout?: Dropout } & (
  { activation?: Activation; residual?: never } | { residual: Tensor2D; activation?: never }
);

/** dropout(activation(x · weightᵀ + bias)) + residual. x: [rows, inputs] → [rows, outputs] */
export function linear(x: Tensor2D, projection: Projection, options: LinearOptions = {}): Tensor2D {
  const { activation = 'none', dropout = NO_DROPOUT, residual } = options;
  return operation(residual ? { x, residual } : { x }, {
    projection,
    activation,
    dropout,
    hasResidual: !!residual,
  });
}
