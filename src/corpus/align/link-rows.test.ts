import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range } from '../../base/collections';
import { rowsOf, withSentence } from './link-rows';
import { countBlocks, sizeOf, toBlocks, withLink } from './links';

it('shows every sentence once, whatever links are made', () => {
  const text = { name: 'a', sentences: range(10).map(String) };
  const span = fc
    .tuple(fc.nat(8), fc.integer({ min: 1, max: 2 }))
    .map(([start, size]) => ({ start, end: start + size }));
  fc.assert(
    fc.property(fc.array(fc.tuple(span, span)), (mends) => {
      const links = mends.reduce((made, [source, target]) => withLink(made, source, target), []);
      const aligned = { source: text, target: text, links };
      const shown = (side) =>
        rowsOf(aligned).flatMap(({ [side]: at }) => (at ? range(sizeOf(at)).map((i) => at.start + i) : []));
      expect([shown('source'), shown('target').sort()]).toEqual([range(10), range(10)]);
      expect(countBlocks(aligned)).toBe(toBlocks(aligned).length);
    }),
  );
});

it.each([
  [[3, 4, 2], { start: 2, end: 5 }],
  [[3, 4, 3], { start: 4, end: 5 }],
  [[3, 4, 4], { start: 3, end: 4 }],
  [[3, 7], { start: 7, end: 8 }],
  [[3, 3], undefined],
])('keeps a selection unbroken after pressing %j', (presses, selection) => {
  expect(presses.reduce(withSentence, undefined)).toEqual(selection);
});
