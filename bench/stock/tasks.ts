/** Training, beam search and scoring with the stock model, a padded batch at a time. */
import * as tf from '@tensorflow/tfjs';
import { range } from '../../src/base/collections';
import { targetTokens, type Item } from '../../src/models/benchmark/workload';
import { padded, type KeysAndValues, type StockModel } from './model';

const decoderInput = (prefix: number[], target: number[]): number[] => [...prefix, ...target.slice(0, -1)];

/**
 * Each row's smoothed cross-entropy. Its gradient is written by hand, since tf.losses.softmaxCrossEntropy makes
 * about ten tensors the size of the logits.
 */
function crossEntropy(logits: tf.Tensor, labels: number[], smoothing: number): tf.Tensor {
  const [rows, vocabulary = 0] = logits.shape;
  const ideal = new Float32Array(logits.size).fill(smoothing / vocabulary);
  labels.forEach((label, row) => (ideal[row * vocabulary + label] += 1 - smoothing));
  return tf.customGrad((input, save) => {
    const [probabilities, wanted] = [tf.softmax(input as tf.Tensor), tf.tensor(ideal, logits.shape)];
    (save as tf.GradSaveFunc)([probabilities, wanted]);
    const logTotal = logits.max(-1).sub(probabilities.max(-1).log());
    return {
      value: logTotal.sub(wanted.mul(logits).sum(-1)),
      gradFunc: (dy, [p, q]) => p.sub(q).mul(dy.reshape([rows, 1])),
    };
  })(logits);
}

/** The mean smoothed loss of a real target token. */
export function stockLoss(model: StockModel, batch: Item[], smoothing: number): tf.Scalar {
  const targets = batch.map((item) => item.targets[0]);
  const inputs = batch.map(({ prefix }, i) => decoderInput(prefix, targets[i]));
  const logits = model.logits(model.decode(inputs, model.encode(batch.map(({ source }) => source))));
  const share = 1 / targetTokens(batch);
  const weights = padded(targets.map((target) => target.map(() => share))).flat();
  return crossEntropy(logits, padded(targets).flat(), smoothing).mul(weights).sum();
}

/** The log-probability of every token of every candidate. Only those tokens reach the output layer. */
export async function stockScores(model: StockModel, batch: Item[]): Promise<ArrayLike<number>> {
  const scores = tf.tidy(() => {
    const candidates = batch.flatMap(({ prefix, targets }) => targets.map((target) => ({ prefix, target })));
    const inputs = candidates.map(({ prefix, target }) => decoderInput(prefix, target));
    const states = model.decode(inputs, model.encode(batch.map(({ source }) => source)));
    const [, length = 0, width = 0] = states.shape;
    const scored = candidates.flatMap(({ prefix, target }, i) =>
      target.map((_, j) => i * length + prefix.length - 1 + j),
    );
    const logits = model.logits(states.reshape([-1, width]).gather(scored));
    const labels = candidates.flatMap(({ target }) => target);
    const places = labels.map((label, row) => row * model.architecture.vocabulary + label);
    return tf.softmax(logits).reshape([-1]).gather(places).log();
  });
  return scores.data().finally(() => scores.dispose());
}

/**
 * Beam search with a key-value cache, for outputs of one known length. Each sentence's best hypothesis, whose
 * last token is the forced end. It is spared the bookkeeping of hypotheses that end early.
 */
export async function stockSearch(
  model: StockModel,
  batch: Item[],
  beam: number,
  end: number,
): Promise<number[][]> {
  const steps = batch[0].targets[0].length;
  const memory = tf.tidy(() => ({ ...model.encode(batch.map(({ source }) => source)) }));
  let hypotheses = batch.map(({ prefix }) => prefix);
  let state = {
    cache: [] as KeysAndValues[],
    totals: tf.zeros([batch.length, 1]),
    parents: range(batch.length),
  };
  for (const step of range(steps)) {
    const isLast = step === steps - 1;
    const offered = isLast ? 1 : beam;
    const rowsEach = hypotheses.length / batch.length;
    const next = tf.tidy(() => {
      const cache = state.cache.map((pair) => pair.map((old) => old.gather(state.parents)) as KeysAndValues);
      const states = model.decode(
        hypotheses.map((ids) => ids.slice(-1)),
        memory,
        cache,
      );
      const probabilities = tf.softmax(model.logits(states));
      // The logarithm keeps the order, so only each row's best few need it.
      const own = isLast
        ? {
            values: probabilities.slice([0, end], [-1, 1]),
            indices: tf.fill([hypotheses.length, 1], end, 'int32'),
          }
        : tf.topk(probabilities, beam);
      const best = tf.topk(own.values.log().add(state.totals).reshape([batch.length, -1]), beam);
      return { cache, totals: best.values.reshape([-1, 1]), places: best.indices, tokens: own.indices };
    });
    const [places, tokens] = await Promise.all([next.places.data(), next.tokens.data()]);
    const chosen = Array.from(places, (place, i) => Math.floor(i / beam) * rowsEach * offered + place);
    const parents = chosen.map((place) => Math.floor(place / offered));
    hypotheses = chosen.map((place, i) => [...hypotheses[parents[i]], tokens[place]]);
    tf.dispose([state.cache, state.totals, next.places, next.tokens]);
    state = { cache: next.cache, totals: next.totals, parents };
  }
  tf.dispose([state.cache, state.totals, memory]);
  return batch.map((_, i) => hypotheses[i * beam].slice(1));
}
