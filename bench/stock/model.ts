/**
 * The baseline: the pre-norm Transformer in stock tfjs operations on padded batches. It takes every short cut that
 * a careful user would: flat matrix products, fused keys and values, and the fast paths of the WASM backend.
 */
import * as tf from '@tensorflow/tfjs';
import { range } from '../../src/base/collections';
import type { Tensors } from '../../src/formats/safetensors';
import type { ClassicArchitecture, TrainingSettings } from '../../src/library/settings';

const POSITIONS = 256;
const HIDDEN = -1e9;

/** [batch, heads, keys, headSize] each */
export type KeysAndValues = [tf.Tensor, tf.Tensor];

export interface Memory {
  /** For each decoder layer. */
  projected: KeysAndValues[];
  mask: tf.Tensor;
}

/** On WASM, only an untransposed product goes through XNNPACK, so the gradient transposes explicitly. */
const fastMatMul = tf.customGrad((a, b, save) => {
  (save as tf.GradSaveFunc)([a, b] as tf.Tensor[]);
  return {
    value: tf.matMul(a as tf.Tensor, b as tf.Tensor),
    gradFunc: (dy, [x, w]) => [tf.matMul(dy, tf.transpose(w)), tf.matMul(tf.transpose(x), dy)],
  };
});

/** The WASM backend lacks the gradient of `gather`; `scatterND` sums the rows of a repeated id. */
function lookUp(table: tf.Tensor, ids: number[]): tf.Tensor {
  return tf.customGrad((input) => ({
    value: tf.gather(input as tf.Tensor, tf.tensor1d(ids, 'int32')),
    gradFunc: (dy: tf.Tensor) => tf.scatterND(tf.tensor2d(ids, [ids.length, 1], 'int32'), dy, table.shape),
  }))(table);
}

export function padded(rows: readonly number[][], filler = 0): number[][] {
  const length = Math.max(...rows.map((row) => row.length));
  return rows.map((row) => range(length).map((i) => row[i] ?? filler));
}

function sinusoids(width: number): tf.Tensor {
  const rates = range(width / 2).map((i) => 10_000 ** (-i / (width / 2)));
  const row = (position: number): number[] =>
    [Math.sin, Math.cos].flatMap((wave) => rates.map((rate) => wave(position * rate)));
  return tf.tensor(range(POSITIONS).map(row));
}

export class StockModel {
  /** Linear layers' weights are [inputs, outputs]. */
  readonly weights: Record<string, tf.Variable> = {};
  private readonly positions: tf.Tensor;
  /** The transposed embedding, where it never changes. */
  private readonly fixedOutput?: tf.Tensor;

  /** Give `dropout` to train. */
  constructor(
    readonly architecture: ClassicArchitecture,
    tensors: Tensors,
    private readonly dropout?: TrainingSettings['dropout'],
  ) {
    for (const [name, { shape, values }] of tensors) {
      this.weights[name] = tf.tidy(() => {
        const tensor = tf.tensor(values, shape);
        return tf.variable(shape.length === 2 && name !== 'embedding' ? tensor.transpose() : tensor);
      });
    }
    this.positions = sinusoids(architecture.width);
    if (!dropout) this.fixedOutput = this.weights.embedding.transpose();
  }

  private drop(x: tf.Tensor, kind: keyof TrainingSettings['dropout']): tf.Tensor {
    return this.dropout?.[kind] ? tf.dropout(x, this.dropout[kind]) : x;
  }

  private affine(x: tf.Tensor, weight: tf.Tensor, bias: tf.Tensor | undefined, relu = false): tf.Tensor {
    const a = x.reshape([-1, weight.shape[0]]);
    const shape = [...x.shape.slice(0, -1), -1];
    if (!this.dropout || tf.getBackend() !== 'wasm')
      return tf.fused.matMul({ a, b: weight, bias, activation: relu ? 'relu' : 'linear' }).reshape(shape);
    const y = bias ? fastMatMul(a, weight).add(bias) : fastMatMul(a, weight);
    return (relu ? y.relu() : y).reshape(shape);
  }

  private dense(x: tf.Tensor, name: string, relu = false): tf.Tensor {
    return this.affine(x, this.weights[`${name}.weight`], this.weights[`${name}.bias`], relu);
  }

  private norm(x: tf.Tensor, name: string): tf.Tensor {
    const centred = x.sub(x.mean(-1, true));
    const inverse = centred.square().mean(-1, true).add(1e-6).rsqrt();
    return centred
      .mul(inverse)
      .mul(this.weights[`${name}.norm.weight`])
      .add(this.weights[`${name}.norm.bias`]);
  }

  /** → [batch, length, width] */
  private embed(ids: number[][], firstPosition: number): tf.Tensor {
    const { width } = this.architecture;
    const rows = lookUp(this.weights.embedding, ids.flat());
    const scaled = rows.reshape([ids.length, -1, width]).mul(Math.sqrt(width));
    return this.drop(scaled.add(this.positions.slice(firstPosition, ids[0].length)), 'residual');
  }

  private byHead(x: tf.Tensor, batch: number): tf.Tensor {
    const { width, heads } = this.architecture;
    return x.reshape([batch, -1, heads, width / heads]).transpose([0, 2, 1, 3]);
  }

  private keysAndValues(x: tf.Tensor, name: string): KeysAndValues {
    const [keys, values] = tf.split(this.dense(x, `${name}.keyValue`), 2, -1);
    return [this.byHead(keys, x.shape[0]), this.byHead(values, x.shape[0])];
  }

  /** Where `h` has several rows for each row of the keys, as beams and candidates do, they share those keys. */
  private attend(h: tf.Tensor, [keys, values]: KeysAndValues, name: string, mask?: tf.Tensor): tf.Tensor {
    const { width, heads } = this.architecture;
    const queries = this.byHead(this.dense(h, `${name}.query`).mul(Math.sqrt(heads / width)), keys.shape[0]);
    const scores = tf.matMul(queries, keys, false, true);
    const weights = this.drop(tf.softmax(mask ? scores.add(mask) : scores), 'attention');
    return tf.matMul(weights, values).transpose([0, 2, 1, 3]).reshape(h.shape);
  }

  private sublayer(x: tf.Tensor, name: string, transform: (h: tf.Tensor) => tf.Tensor): tf.Tensor {
    return x.add(this.drop(this.dense(transform(this.norm(x, name)), `${name}.output`), 'residual'));
  }

  private feedForward(x: tf.Tensor, layer: string): tf.Tensor {
    const name = `${layer}.feedForward`;
    return this.sublayer(x, name, (h) => this.drop(this.dense(h, `${name}.inner`, true), 'activation'));
  }

  encode(sources: number[][]): Memory {
    const visible = padded(
      sources.map((source) => source.map(() => 0)),
      HIDDEN,
    );
    const mask = tf.tensor(visible).reshape([sources.length, 1, 1, -1]);
    let x = this.embed(padded(sources), 0);
    for (const i of range(this.architecture.encoderLayers)) {
      const name = `encoder.${i}.self`;
      x = this.sublayer(x, name, (h) => this.attend(h, this.keysAndValues(h, name), name, mask));
      x = this.feedForward(x, `encoder.${i}`);
    }
    const memory = this.norm(x, 'encoder');
    const layers = range(this.architecture.decoderLayers);
    return { projected: layers.map((i) => this.keysAndValues(memory, `decoder.${i}.cross`)), mask };
  }

  /** → [batch, length, width]. With a `cache`, which it extends, `inputs` holds one new token a row. */
  decode(inputs: number[][], memory: Memory, cache?: KeysAndValues[]): tf.Tensor {
    const steps = range(Math.max(...inputs.map((input) => input.length)));
    const causal = cache ? undefined : tf.tensor(steps.map((i) => steps.map((j) => (j > i ? HIDDEN : 0))));
    let x = this.embed(padded(inputs), cache?.at(0)?.[0].shape[2] ?? 0);
    for (const i of range(this.architecture.decoderLayers)) {
      const [own, cross] = [`decoder.${i}.self`, `decoder.${i}.cross`];
      x = this.sublayer(x, own, (h) => {
        const fresh = this.keysAndValues(h, own);
        const seen = (cache?.at(i)?.map((old, part) => old.concat(fresh[part], 2)) ?? fresh) as KeysAndValues;
        if (cache) cache[i] = seen;
        return this.attend(h, seen, own, causal);
      });
      x = this.sublayer(x, cross, (h) => this.attend(h, memory.projected[i], cross, memory.mask));
      x = this.feedForward(x, `decoder.${i}`);
    }
    return this.norm(x, 'decoder');
  }

  /** states: [..., width] → [rows, vocabulary] */
  logits(states: tf.Tensor): tf.Tensor {
    const weight = this.fixedOutput ?? this.weights.embedding.transpose();
    return this.affine(states.reshape([-1, this.architecture.width]), weight, this.weights['output.bias']);
  }
}
