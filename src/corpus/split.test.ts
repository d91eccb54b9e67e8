import fc from 'fast-check';
import { expect, it } from 'vitest';
import { planSplit } from './split';

function pairsBySplit(sizes, options) {
  const pairs = { train: 0, dev: 0, test: 0 };
  planSplit(sizes, options).forEach((split, index) => (pairs[split] += sizes[index]));
  return pairs;
}

it('holds out 5% twice, up to the sizes of TANDO', () => {
  expect(pairsBySplit(Array(200).fill(10), { seed: 1 })).toEqual({ train: 1800, dev: 100, test: 100 });
  expect(pairsBySplit(Array(10_000).fill(10), { seed: 1 })).toMatchObject({ dev: 1000, test: 2000 });
});

it('samples until the sizes asked for are reached', () => {
  const sizes = Array(100).fill(10);
  expect(pairsBySplit(sizes, { seed: 1, devPairs: 0, testPairs: 25 })).toEqual({
    train: 970,
    dev: 0,
    test: 30,
  });
  expect(planSplit(sizes, { seed: 1 })).toEqual(planSplit(sizes, { seed: 1 }));
  expect(planSplit(sizes, { seed: 1 })).not.toEqual(planSplit(sizes, { seed: 2 }));
});

it('fills all three splits from any three documents', () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 5000 }), { minLength: 3 });
  fc.assert(fc.property(sizes, fc.nat(), (list, seed) => new Set(planSplit(list, { seed })).size === 3));
});

it('says why a corpus cannot be split', () => {
  expect(() => planSplit([500, 500], { seed: 1 })).toThrow(/at least 3 documents, and this corpus has 2/);
  expect(() => planSplit([5, 5, 5, 5], { seed: 1, testPairs: 50 })).toThrow(/cannot have 50 pairs/);
});
