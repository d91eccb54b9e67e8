import * as tf from '@tensorflow/tfjs-core';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { testHost, WEBGPU } from '../../../testing/devices';
import { range } from '../../base/collections';
import { InputError } from '../../base/errors';
import { closeDevice, device } from '../device';
import { openDevice } from '../open-device';
import { emptyMatrix, evaluate, uploadMatrix, whole, zeroVector } from '../tensors';
import { MATMUL_VARIANTS, nameVariants, parseVariants, timeVariants } from './variants';

const open = (kernels = WEBGPU.kernels) => openDevice(testHost, 'webgpu', { kernels });
const gpu = () => device().backend.device;
const waves = (length) => Float32Array.from({ length }, (_, i) => Math.sin(i));

function sumOf(a, b) {
  const out = emptyMatrix(...a.shape);
  device().kernels.add({ a: whole(a), b: whole(b), out: whole(out) });
  return out;
}

/** WebGPU forbids reading and writing one buffer in one dispatch. */
function invalidCall() {
  const x = whole(emptyMatrix(1, 8));
  device().kernels.add({ a: x, b: x, out: x });
  return x.tensor;
}

const twice = (values) => () => sumOf(uploadMatrix(values, 8), uploadMatrix(values, 8));

beforeEach(() => open());
afterEach(closeDevice);

describe('guard', () => {
  test('rejects an invalid call, and the device goes on working', async () => {
    await expect(evaluate(invalidCall)).rejects.toThrow('The GPU refused a step');
    expect(await evaluate(twice(waves(8)))).toEqual(waves(8).map((x) => 2 * x));
  });

  test('passes on what the work throws', async () => {
    const work = () => {
      throw new Error('mine');
    };
    await expect(device().guard(work)).rejects.toThrow('mine');
    await expect(device().guard(() => 7)).resolves.toBe(7);
  });

  test('stays failed after an error outside any guard', async () => {
    const x = invalidCall();
    await expect(device().read(whole(x))).rejects.toThrow('The GPU reported an error');
    await expect(device().guard(() => 7)).rejects.toThrow('The GPU reported an error');
  });

  test('rejects once the device is lost, and a new device works', async () => {
    const x = uploadMatrix(waves(8), 8);
    await expect(device().guard(() => gpu().destroy())).rejects.toThrow('The GPU device was lost');
    await expect(device().read(whole(x))).rejects.toThrow('The GPU device was lost');
    await expect(device().guard(() => 7)).rejects.toThrow('The GPU device was lost');
    await open();
    expect(await evaluate(twice(waves(8)))).toEqual(waves(8).map((value) => 2 * value));
  });
});

describe('memory', () => {
  test('a tensor past the binding limit is refused, with the remedy', () => {
    const rows = gpu().limits.maxStorageBufferBindingSize / 4_096 + 1;
    expect(() => emptyMatrix(rows, 1_024)).toThrow(InputError);
    expect(() => emptyMatrix(rows, 1_024)).toThrow(/binds at most \d+ MiB. Use smaller micro-batches/);
  });

  test('with rows reserved, batches of any length make no new buffer', async () => {
    device().reserveRows(300);
    await evaluate(twice(waves(8 * 17)));
    const before = device().counters();
    for (const rows of [1, 300, 64, 65, 257]) await evaluate(twice(waves(8 * rows)));
    const { buffersCreated, pipelinesCreated, bytes } = before;
    expect(device().counters()).toMatchObject({ buffersCreated, pipelinesCreated, bytes });
  });

  test('without a reserve, growing matrices share a few sizes', () => {
    const before = device().counters().buffersCreated;
    for (const rows of range(1_024)) emptyMatrix(rows + 1, 64).dispose();
    expect(device().counters().buffersCreated - before).toBe(11);
  });

  test('sizes that are outgrown do not pile up, except in training', () => {
    const before = device().counters().bytes;
    const held = () => (device().counters().bytes - before) / 2 ** 20;
    const grow = () => [40, 48, 56, 64].forEach((mebibytes) => emptyMatrix(256, 1_024 * mebibytes).dispose());
    grow();
    expect(held()).toBeLessThanOrEqual(64);
    device().reserveRows(256);
    grow();
    expect(held()).toBeGreaterThan(200);
  });

  test('a chunk of logits does not take a row for every reserved token', () => {
    device().reserveRows(8_192);
    const before = device().counters().bytes;
    for (const rows of [5, 128, 77]) emptyMatrix(rows, 32_000).dispose();
    expect(device().counters().bytes - before).toBe(4 * 128 * 32_000);
  });

  test('vectors and trimmed matrices give their memory back, without spoiling recorded work', async () => {
    await evaluate(twice(waves(8)));
    device().trim();
    const before = device().counters().bytes;
    const found = await evaluate(() => {
      const result = tf.tidy(twice(waves(800)));
      zeroVector(5_000).dispose();
      device().trim();
      return result;
    });
    expect(found).toEqual(waves(800).map((x) => 2 * x));
    device().trim();
    expect(device().counters().bytes).toBe(before);
  });

  test('a write waits for the kernels called before it', async () => {
    const found = await evaluate(() => {
      const x = uploadMatrix(waves(8), 8);
      const doubled = sumOf(x, x);
      device().write(whole(x), new Float32Array(8));
      return doubled;
    });
    expect(found).toEqual(waves(8).map((x) => 2 * x));
  });
});

test('more calls than there are uniform slots each keep their own', async () => {
  const found = await evaluate(() => {
    const ones = uploadMatrix(new Float32Array(8 * 150).fill(1), 8);
    const totals = zeroVector(8);
    for (const rows of range(150)) device().kernels.sumRows({ x: whole(ones), out: whole(totals), rows });
    return totals;
  });
  expect(found[7]).toBe((149 * 150) / 2);
});

test('a dispatch may have more than 65,535 workgroups', async () => {
  const values = new Float32Array(65_537 * 256).map((_, i) => i % 1_000);
  const found = await evaluate(() => {
    const x = uploadMatrix(values, 256);
    return sumOf(x, x);
  });
  expect(found.findIndex((value, i) => value !== 2 * values[i])).toBe(-1);
});

describe('variants', () => {
  test('names of another device are ignored', async () => {
    expect((await open('relaxed')).info.kernels).toMatch(/^[\w-]+\/(thread|workgroup)$/);
  });

  test('timing tries each one, picks the one with least work, and frees its tensors', async () => {
    const tried = new Set();
    const kernelsOf = ({ matmul, rows }) => {
      const work = (isQuick) => () => {
        tried.add(matmul).add(rows);
        // Long enough to dwarf any noise.
        if (!isQuick) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
      };
      return { matmul: work(matmul === 'tiles-128'), softmaxLoss: work(rows === 'thread') };
    };
    const before = device().counters().bytes;
    const chosen = await timeVariants(device(), kernelsOf);
    expect(parseVariants(nameVariants(chosen))).toEqual({ matmul: 'tiles-128', rows: 'thread' });
    expect([...tried]).toEqual(expect.arrayContaining([...MATMUL_VARIANTS, 'workgroup', 'thread']));
    expect(device().counters().bytes).toBe(before);
  });

  test('timing runs on the real kernels', async () => {
    const shape = { rows: 64, depth: 64, columns: 128 };
    const before = device().counters().dispatches;
    await timeVariants(device(), () => device().kernels, shape);
    expect(device().counters().dispatches - before).toBeGreaterThanOrEqual(10);
  });
});
