import { afterAll, describe, expect, test } from 'vitest';
import { tensorsOf } from '../../../testing/weights';
import { expectClose, onDevices, testHost, WASM, WEBGPU } from '../../../testing/devices';
import { MINUTE, newRun, TOKENISER } from '../../../testing/models';
import { collect, concatBytes, range, sum } from '../../base/collections';
import { closeDevice } from '../../engine/device';
import { openDevice } from '../../engine/open-device';
import { DEFAULT_TRAINING, SIZES } from '../../library/settings';
import { restoreCheckpoint, writeCheckpoint } from './checkpoint';
import { BatchStream, Examples } from './examples';
import { train } from './loop';
import { learningRate, stopReason } from './schedule';
import { TokenCorpus } from './token-corpus';

const QUIET = { afterStep() {}, request: () => undefined, async save() {} };
const NO_DROPOUT = { attention: 0, activation: 0, residual: 0 };
const validations = (...perplexities) => perplexities.map((perplexity, step) => ({ step, perplexity }));
const gradientOf = ({ trainer, network }) => trainer.adam.gradients.read(network.parameters.get('embedding'));

describe('schedules', () => {
  const settings = (schedule) => ({ ...DEFAULT_TRAINING, steps: 1_099, learningRate: 1, schedule });
  const rates = (schedule, steps) => steps.map((step) => learningRate(settings(schedule), step, []));

  test('warm-up, then the inverse square root or a straight line', () => {
    expect(rates({ kind: 'inverse-sqrt', warmup: 100 }, [1, 50, 100, 400])).toEqual([0.01, 0.5, 1, 0.5]);
    expect(rates({ kind: 'linear', warmup: 100 }, [50, 100, 600, 1_099])).toEqual([0.5, 1, 0.5, 0.001]);
  });

  test('each plateau reduces the rate once', () => {
    const plateau = settings({ kind: 'plateau-reduce', warmup: 0, factor: 0.5, patience: 2 });
    const history = [9, 8, 8, 8, 8, 7, 7, 7, 7, 7];
    const found = history.map((_, i) => learningRate(plateau, 1, validations(...history.slice(0, i + 1))));
    expect(found).toEqual([1, 1, 1, 0.5, 0.5, 0.5, 0.5, 0.25, 0.25, 0.125]);
  });

  test('training stops at its last step, or when patience runs out', () => {
    const reason = (step, ...history) =>
      stopReason(
        { ...DEFAULT_TRAINING, steps: 50, patience: 2 },
        { step, validations: validations(...history) },
      );
    expect([reason(10, 5, 6), reason(10, 5, 6, 4), reason(10, 5, 6, 5), reason(50, 5)]).toEqual([
      undefined,
      undefined,
      'no-progress',
      'steps',
    ]);
  });
});

describe('examples', () => {
  const pair = (source, target = source) => ({ source, target });
  const documents = [
    {
      id: 'a',
      pairs: [pair('a'), pair('b'), pair('long '.repeat(20)), pair('c'), pair('d', ' '), pair('e')],
    },
    { id: 'b', pairs: [pair('f'), pair('g')] },
  ];
  const open = async () => {
    const corpus = await new TokenCorpus().add(documents, TOKENISER, 10);
    return { corpus, examples: new Examples(corpus, { kind: 'multi-segment', size: 1 }, TOKENISER.special) };
  };
  const text = ({ source, sourceStart }) =>
    [source.slice(0, sourceStart), source.slice(sourceStart)].map((ids) => TOKENISER.decode(ids)).join('|');

  test('context crosses neither a boundary nor a dropped pair', async () => {
    const { corpus, examples } = await open();
    expect([...examples].map(text)).toEqual(['|a', '|b', 'a|b', '|c', '|e', '|f', '|g', 'f|g']);
    expect(corpus.dropped).toBe(2);
  });

  test('every epoch has every example once, in an order of its own, in batches within the budget', async () => {
    const { examples } = await open();
    const stream = new BatchStream(examples, 1);
    const batches = range(20).map(() => stream.next(12));
    for (const batch of batches)
      expect(sum(batch.map(({ target }) => target.length))).toBeLessThanOrEqual(12);
    const [first, second] = [0, 8].map((start) =>
      batches
        .flat()
        .slice(start, start + 8)
        .map(text),
    );
    expect(first).not.toEqual(second);
    for (const epoch of [first, second]) expect(epoch.toSorted()).toEqual([...examples].map(text).sort());
  });
});

onDevices([WASM, WEBGPU], () => {
  test('the loss falls, and a run that is paused and restored ends with the very same weights', async () => {
    const training = {
      steps: 12,
      validateEvery: 6,
      coWordDropout: 0.1,
      learningRate: 0.02,
      schedule: { kind: 'linear', warmup: 2 },
    };
    const unbroken = await newRun(training);
    await train(unbroken, QUIET);
    const {
      losses,
      validations: [first, second],
    } = unbroken.state;
    expect(losses.at(-1).loss).toBeLessThan(losses[0].loss - 0.5);
    expect(second.perplexity).toBeLessThan(first.perplexity);

    const paused = await newRun(training);
    await train(paused, { ...QUIET, request: () => (paused.state.step === 7 ? 'pause' : undefined) });
    expect(paused.state).toMatchObject({ step: 7, stopped: undefined });
    const checkpoint = concatBytes(await collect(writeCheckpoint(paused.trainer, paused.batches.position)));
    const resumed = { ...(await newRun(training)), state: paused.state };
    resumed.batches.position = restoreCheckpoint(resumed.trainer, checkpoint);
    await train(resumed, QUIET);
    expect(await tensorsOf(resumed.network.weights())).toEqual(await tensorsOf(unbroken.network.weights()));
  });

  test('NaN stops the run and is never saved', async () => {
    const run = await newRun({ steps: 1 });
    run.network.parameters.weights.write(
      run.network.parameters.get('decoder.norm.bias'),
      new Float32Array(MINUTE.width).fill(NaN),
    );
    await expect(collect(writeCheckpoint(run.trainer, 0))).rejects.toThrow('diverged');
    await expect(train(run, { ...QUIET, save: () => expect.unreachable() })).rejects.toThrow('diverged');
  });
});

onDevices([WASM], () => {
  test('only an improvement is saved as the best, and patience ends the run', async () => {
    const run = await newRun({ steps: 50, validateEvery: 1, patience: 2, learningRate: 1e-30 });
    const saves = [];
    await train(run, { ...QUIET, save: async (best) => void saves.push(best) });
    expect(saves).toEqual([true, false, false]);
    expect(run.state.stopped).toBe('no-progress');
  });

  test('context discounting scales the gradient of the context tokens, and no other', async () => {
    const gradients = [];
    for (const contextDiscount of [0, 0.25, 1]) {
      const run = await newRun({ contextDiscount, dropout: NO_DROPOUT });
      await run.trainer.backpropagate(run.batches.next(128), 1);
      gradients.push(await gradientOf(run));
    }
    const [none, quarter, all] = gradients;
    expect(none).not.toEqual(all);
    expect(none.some((value) => value !== 0)).toBe(true);
    expectClose(
      quarter,
      none.map((value, i) => value + (all[i] - value) / 4),
      1e-6,
    );
  });

  test('CoWord dropout masks the current source sentence alone', async () => {
    const [masking, plain] = [await newRun({ coWordDropout: 1 - 1e-12 }), await newRun()];
    const batch = plain.batches.next(128);
    const masked = batch.map(({ source, ...rest }) => ({
      ...rest,
      source: source.map((id, i) =>
        i >= rest.sourceStart && i < source.length - 1 ? TOKENISER.special.mask : id,
      ),
    }));
    await masking.trainer.backpropagate(batch, 1);
    await plain.trainer.backpropagate(masked, 1);
    expect(await gradientOf(masking)).toEqual(await gradientOf(plain));
  });
});

describe('threads', () => {
  afterAll(closeDevice);

  test('the weights do not depend on how many there are', async () => {
    const weights = [];
    for (const threads of [1, 2, 5]) {
      await openDevice(testHost, 'wasm', { threads });
      const run = await newRun({ steps: 3, batchTokens: 700, microBatchTokens: 1_024 }, SIZES.tiny);
      await train(run, QUIET);
      weights.push(concatBytes(await collect(writeCheckpoint(run.trainer, 0))));
      run.dispose();
    }
    for (const other of weights.slice(1)) expect(Buffer.compare(other, weights[0])).toBe(0);
  });
});
