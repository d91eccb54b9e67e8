import { readFileSync } from 'node:fs';
import * as tf from '@tensorflow/tfjs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { closeDevice } from '../../src/engine/device';
import { openDevice } from '../../src/engine/open-device';
import { makeWorkload } from '../../src/models/benchmark/workload';
import { Network } from '../../src/models/network';
import { scoreTokens } from '../../src/models/scoring';
import { search } from '../../src/models/search';
import { Trainer } from '../../src/models/training/trainer';
import { expectClose, testHost, WASM } from '../../testing/devices';
import { ROOT } from '../../testing/paths';
import { openStock, randomWeights } from './contender';
import { StockModel } from './model';
import { stockLoss, stockScores, stockSearch } from './tasks';

const NO_DROPOUT = { attention: 0, activation: 0, residual: 0 };
const { architecture, training, special, beam } = makeWorkload('train', 'tiny');
const weights = randomWeights(architecture);

/** One item from each of three buckets, so that there is padding on both sides. */
const mixed = (suite) => makeWorkload(suite, 'tiny', 3).batches.map(([item]) => item);
const searched = makeWorkload('decode', 'tiny').batches[0].slice(0, 3);
const ours = {};

beforeAll(async () => {
  await openDevice(testHost, 'wasm', WASM);
  const network = await new Network(architecture).load(weights);
  const items = searched.map((item) => ({ ...item, maxLength: item.targets[0].length, banned: [] }));
  const found = await search(network, items, { beam, end: special.end });
  ours.outputs = found.map(([best]) => [...best.ids, special.end]);
  const candidates = mixed('score').map((item) => ({ ...item, candidates: item.targets }));
  ours.scores = (await scoreTokens(network, candidates)).flat(2);

  const trainer = new Trainer(network, { ...training, dropout: NO_DROPOUT }, special, 1);
  const examples = mixed('train').map(({ source, targets }) => ({
    source,
    target: targets[0],
    sourceStart: 0,
    targetStart: 0,
  }));
  await trainer.backpropagate(examples, 1);
  ours.loss = await trainer.takeLoss();
  ours.gradient = await trainer.adam.gradients.read(network.parameters.get('embedding'));
  trainer.dispose();
  network.dispose();
  closeDevice();
});

describe.each(['wasm', 'webgpu'])('the stock model on %s does the same work as ours', (kind) => {
  beforeAll(() => {
    const binary = `${ROOT}node_modules/@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm`;
    return openStock(kind, testHost, readFileSync(binary));
  });
  afterAll(() => {
    tf.disposeVariables();
    tf.removeBackend(kind);
  });

  test('loss and gradient', async () => {
    const model = new StockModel(architecture, weights, NO_DROPOUT);
    const { value, grads } = tf.variableGrads(() =>
      stockLoss(model, mixed('train'), training.labelSmoothing),
    );
    expectClose(await value.data(), [ours.loss], 1e-4);
    expectClose(await grads[model.weights.embedding.name].data(), ours.gradient, 1e-5);
  });

  // Only training is compared on WebGPU.
  if (kind !== 'wasm') return;

  test('scores', async () => {
    expectClose(await stockScores(new StockModel(architecture, weights), mixed('score')), ours.scores, 1e-4);
  });

  test('beam search', async () => {
    expect(await stockSearch(new StockModel(architecture, weights), searched, beam, special.end)).toEqual(
      ours.outputs,
    );
  });
});
