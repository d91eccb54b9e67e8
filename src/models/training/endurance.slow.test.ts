import * as tf from '@tensorflow/tfjs-core';
import { describe, expect, test } from 'vitest';
import { modelBytes, modelIn } from '../../../testing/weights';
import { onDevices, WASM, WEBGPU } from '../../../testing/devices';
import { MINUTE, newRun, TOKENISER } from '../../../testing/models';
import { range } from '../../base/collections';
import { Random } from '../../base/random';
import { NO_CONTEXT } from '../../corpus/documents';
import { device } from '../../engine/device';
import { Network } from '../network';
import { search } from '../search';
import { Translator } from '../../systems/translator';
import { countParameters, trainingBytes } from '../model-size';
import { SIZES } from '../../library/settings';

const { start, end } = TOKENISER.special;
const random = new Random(1);
const sentence = (longest, vocabulary) => [
  ...range(random.below(longest)).map(() => 5 + random.below(vocabulary - 5)),
  end,
];

/** Random tokens, in sentences of every length up to `longest`. */
function randomBatch(tokens, longest, vocabulary) {
  const batch = [];
  for (let left = tokens; left > 0; left -= batch.at(-1).target.length) {
    const target = sentence(longest, vocabulary).slice(-left);
    batch.push({ source: sentence(longest, vocabulary), target, sourceStart: 0, targetStart: 0 });
  }
  return batch;
}

const usage = () => ({ tensors: tf.memory().numTensors, bytes: device().counters().bytes });

/** One real step, then the model is saved, loaded again, and must translate just as before. */
async function exercise(architecture, batchTokens, microBatchTokens) {
  const run = await newRun({ microBatchTokens }, architecture);
  const bias = run.network.parameters.get('encoder.0.feedForward.inner.bias');
  await run.trainer.update(randomBatch(batchTokens, Math.min(95, microBatchTokens), 32_000), 1, 1e-4);
  const peak = device().counters().bytes;
  // Random weights do a little worse than an even guess.
  expect(Math.abs((await run.trainer.takeLoss()) - Math.log(32_000))).toBeLessThan(3);
  expect((await run.network.parameters.weights.read(bias)).some((value) => value !== 0)).toBe(true);

  const items = [{ source: [7, 31_999, end], prefix: [start], maxLength: 3, banned: [] }];
  const before = await search(run.network, items, { beam: 2, end });
  expect(before[0].map(({ cost }) => Number.isFinite(cost))).toEqual([true, true]);
  const description = { name: 'big', architecture, scheme: { kind: 'sentence' }, tokeniser: null };
  const bytes = await modelBytes({ description, weights: run.network.weights() });
  run.dispose();
  const loaded = await new Network(architecture).load((await modelIn(bytes)).weights);
  expect(await search(loaded, items, { beam: 2, end })).toEqual(before);
  loaded.dispose();
  device().trim();
  return peak;
}

onDevices([{ ...WASM, threads: 2 }, WEBGPU], ({ kind }) => {
  // WebAssembly's memory only grows, so the small models come first.
  describe('memory is flat', () => {
    test('over 500 steps of varying lengths', async () => {
      const run = await newRun({ microBatchTokens: 128 }, { ...MINUTE, vocabulary: 64 });
      const readings = [];
      for (let step = 1; step <= 550; step++) {
        await run.trainer.update(randomBatch(40 + random.below(120), 1 + random.below(60), 64), step, 1e-3);
        if (step === 50 || step === 550) readings.push(usage());
      }
      expect(readings[1]).toEqual(readings[0]);
      run.dispose();
    });

    test('over 5,000 translated sentences', async () => {
      const network = new Network({ ...SIZES.tiny, ...MINUTE, vocabulary: TOKENISER.size }).randomise(1);
      // An untrained model would never stop; this one ends after a few tokens.
      network.parameters.weights.write(network.output.bias, new Float32Array(TOKENISER.size).with(end, 2.5));
      const translator = new Translator(network, TOKENISER, { kind: 'sentence' });
      const readings = [];
      for (let round = 1; round <= 12; round++) {
        const sources = range(500).map(() => `${round} ${TOKENISER.decode(sentence(12, TOKENISER.size))}`);
        await translator.translate(
          sources.map((source) => ({ source, context: NO_CONTEXT })),
          2,
        );
        if (round === 2 || round === 12) readings.push(usage());
      }
      expect(readings[1].tensors).toBe(readings[0].tensors);
      // A pool may still meet a size that it has not met before.
      expect(readings[1].bytes).toBeLessThan(1.1 * readings[0].bytes);
      network.dispose();
    });
  });

  describe("the papers' sizes", () => {
    // An emulated GPU would take a quarter of an hour over 8,192 tokens. Its buffers are sized by the micro-batch.
    const batchTokens = kind === 'wasm' ? 8_192 : 64;

    test(`the 44M model trains on ${batchTokens} tokens in micro-batches of 1,024, within its estimate and 2 GB`, async () => {
      const peak = await exercise(SIZES.paper, batchTokens, 1_024);
      console.info(
        `44M on ${kind}: ${peak} bytes, against an estimate of ${trainingBytes(SIZES.paper, 1_024)}`,
      );
      expect(peak).toBeLessThan(Math.min(2e9, trainingBytes(SIZES.paper, 1_024)));
    });

    test('the 77M model takes a step, translates, saves and reloads', async () => {
      const architecture = { ...SIZES.paper, decoderLayers: 10 };
      expect(countParameters(architecture)).toBe(77_319_424);
      await exercise(architecture, 32, 32);
    });
  });
});
