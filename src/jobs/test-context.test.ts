import { expect, test } from 'vitest';
import { documentSentences } from './test-context';

const documents = ['a', 'b', 'c'].map((id) => ({
  id,
  pairs: [1, 2, 3, 4].map((n) => ({ source: `${id}${n}`, target: `${id}${n}`.toUpperCase() })),
}));
const contexts = (condition) => documentSentences(documents, condition).map(({ context }) => context);

test('true context stays within its document', () => {
  const found = contexts({ context: 'true', size: 2 }).map(({ source }) => source.join(' '));
  expect(found.slice(0, 6)).toEqual(['', 'a1', 'a1 a2', 'a2 a3', '', 'b1']);
});

test('random context is as long as the true one, comes from elsewhere, and keeps its two sides together', () => {
  const truth = contexts({ context: 'true', size: 2 });
  contexts({ context: 'random', size: 2 }).forEach(({ source, target }, i) => {
    expect(source).toHaveLength(truth[i].source.length);
    expect(target).toEqual(source.map((text) => text.toUpperCase()));
    if (source.length > 0) expect(source).not.toEqual(truth[i].source);
  });
});
