import { expect, test } from 'vitest';
import { sampledItems, sampleIndices } from './sample';

const items = Array.from({ length: 100 }, (_, i) => ({
  tags: { class: i < 50 ? 'es' : i < 83 ? 'sie' : 'er', block: `${i >> 2}` },
}));
const classesOf = (indices) =>
  ['es', 'sie', 'er'].map((name) => indices.filter((i) => items[i].tags.class === name).length);

test('a sample has its exact size, in order, and each class its share', () => {
  for (const seed of [1, 2, 3]) {
    const drawn = sampleIndices(items, 10, seed);
    expect(classesOf(drawn)).toEqual([5, 3, 2]);
    expect(drawn).toEqual([...new Set(drawn)].sort((a, b) => a - b));
  }
});

test('the seed decides which items are drawn', () => {
  expect(sampleIndices(items, 10, 1)).toEqual(sampleIndices(items, 10, 1));
  expect(sampleIndices(items, 10, 1)).not.toEqual(sampleIndices(items, 10, 2));
});

test('only the whole set keeps its blocks', () => {
  expect(sampledItems(items, sampleIndices(items, 500, 1))).toEqual(items);
  expect(sampledItems(items, [0, 99])).toEqual([{ tags: { class: 'es' } }, { tags: { class: 'er' } }]);
});
