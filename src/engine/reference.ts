/**
 * What each fused operation computes, in a few stock tfjs operations. Gradients come from tfjs's own
 * differentiation. Only tests use these.
 */
import * as tf from '@tensorflow/tfjs';
import { mix } from '../base/random';
import { MAX_TRAINING_KEYS, type Activation, type Dropout } from './kernels';
import type { AdamSettings } from './ops/adam';
import type { Rows } from './ops/attention';

export function dropout(
  x: tf.Tensor,
  { key, threshold, scale }: Dropout,
  indexOf = (i: number): number => i,
): tf.Tensor {
  const mask = Float32Array.from({ length: x.size }, (_, i) =>
    mix(indexOf(i) + key) >= threshold ? scale : 0,
  );
  return x.mul(tf.tensor(mask, x.shape));
}

export function embed(
  table: tf.Tensor,
  ids: number[],
  scale: number,
  positions: tf.Tensor,
  drop: Dropout,
): tf.Tensor {
  const rows = tf.gather(table, tf.tensor1d(ids, 'int32'));
  return dropout(rows.mul(scale).add(positions), drop);
}

export function linear(
  x: tf.Tensor,
  weight: tf.Tensor,
  bias: tf.Tensor,
  activation: Activation,
  drop: Dropout,
): tf.Tensor {
  const z = tf.matMul(x, weight, false, true).add(bias);
  return dropout(activation === 'relu' ? z.relu() : activation === 'swish' ? z.mul(z.sigmoid()) : z, drop);
}

export function layerNorm(x: tf.Tensor, gain: tf.Tensor, bias: tf.Tensor, epsilon: number): tf.Tensor {
  const { mean, variance } = tf.moments(x, -1, true);
  return x.sub(mean).mul(variance.add(epsilon).rsqrt()).mul(gain).add(bias);
}

export function rmsNorm(x: tf.Tensor, gain: tf.Tensor, epsilon: number): tf.Tensor {
  return x.mul(x.square().mean(-1, true).add(epsilon).rsqrt()).mul(gain);
}

export function gatedGelu(gate: tf.Tensor, x: tf.Tensor, drop: Dropout): tf.Tensor {
  const inner = gate.add(gate.mul(gate.square()).mul(0.044715)).mul(Math.sqrt(2 / Math.PI));
  return dropout(gate.mul(0.5).mul(inner.tanh().add(1)).mul(x), drop);
}

export function lookUp(table: tf.Tensor, indices: number[]): tf.Tensor {
  return tf.gather(table.flatten(), tf.tensor1d(indices, 'int32'));
}

interface AttentionOptions {
  heads: number;
  causal: boolean;
  drop: Dropout;
  scaled?: boolean;
  bias?: tf.Tensor2D;
}

/** bias: [heads, 2 × reach] → [heads, queries, keys] */
function biasOfPairs(bias: tf.Tensor2D, queries: number, keys: number): tf.Tensor {
  const reach = bias.shape[1] / 2;
  const columns = Int32Array.from({ length: queries * keys }, (_, i) => {
    const offset = (i % keys) - (Math.floor(i / keys) + keys - queries);
    return reach + Math.min(Math.max(offset, -reach), reach - 1);
  });
  return tf.gather(bias.transpose(), tf.tensor1d(columns, 'int32')).transpose().reshape([-1, queries, keys]);
}

/** One segment. query: [queries, width], keyValue: [keys, 2 × width]; `firstRow` places its dropout mask. */
function attendSegment(
  query: tf.Tensor,
  keyValue: tf.Tensor,
  firstRow: number,
  { heads, causal, drop, scaled = true, bias }: AttentionOptions,
): tf.Tensor {
  const [queries, keys] = [query.shape[0], keyValue.shape[0]];
  const size = query.size / queries / heads;
  const byHead = (x: tf.Tensor): tf.Tensor => x.reshape([-1, heads, size]).transpose([1, 0, 2]);
  const [key, value] = tf.split(keyValue, 2, 1).map(byHead);
  const mask = Float32Array.from({ length: queries * keys }, (_, i) =>
    causal && i % keys > Math.floor(i / keys) + keys - queries ? -1e9 : 0,
  );
  const products = tf.matMul(byHead(query), key, false, true).div(scaled ? Math.sqrt(size) : 1);
  const scores = bias ? products.add(biasOfPairs(bias, queries, keys)) : products;
  // [queries, heads, keys], the order of the dropout index
  const weights = tf.softmax(scores.add(tf.tensor(mask, [queries, keys]))).transpose([1, 0, 2]);
  const kept = dropout(
    weights,
    drop,
    (i) => (firstRow * heads + Math.floor(i / keys)) * MAX_TRAINING_KEYS + (i % keys),
  );
  const blended = tf.matMul(kept.transpose([1, 0, 2]), value);
  return blended.transpose([1, 0, 2]).reshape(query.shape);
}

export function attention(
  query: tf.Tensor,
  keyValue: tf.Tensor,
  queries: Rows[],
  keys: Rows[],
  options: AttentionOptions,
): tf.Tensor {
  const rowsOf = (x: tf.Tensor, { start, count }: Rows): tf.Tensor => x.slice(start, count);
  return tf.concat(
    queries.map((rows, i) =>
      attendSegment(rowsOf(query, rows), rowsOf(keyValue, keys[i]), rows.start, options),
    ),
  );
}

export function logProbabilities(x: tf.Tensor, weight: tf.Tensor, bias: tf.Tensor): tf.Tensor {
  return tf.logSoftmax(tf.matMul(x, weight, false, true).add(bias));
}

/** logProbs: [rows, vocabulary] → [rows] */
export function smoothedLoss(logProbs: tf.Tensor, labels: number[], smoothing: number): tf.Tensor {
  const vocabulary = logProbs.size / labels.length;
  const oneHot = tf.oneHot(tf.tensor1d(labels, 'int32'), vocabulary).toFloat();
  const target = oneHot.mul(1 - smoothing).add(smoothing / vocabulary);
  return logProbs.mul(target).sum(-1).neg();
}

export function adam(
  weights: tf.Variable,
  gradients: tf.Tensor[],
  rate: number,
  settings: AdamSettings,
): void {
  const optimiser = tf.train.adam(rate, settings.beta1, settings.beta2, settings.epsilon);
  for (const tensor of gradients) optimiser.applyGradients([{ name: weights.name, tensor }]);
  optimiser.dispose();
}
