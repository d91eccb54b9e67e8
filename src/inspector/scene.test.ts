import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readScene, sceneLink, sentenceScene } from './scene';

const encoded = (scene) => sceneLink(scene).split('/').at(-1)!;

test('any text survives a link, which needs no escaping', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      const scene = { text, chosen: { sentence: 1, word: 0 } };
      expect(sceneLink(scene)).toMatch(/^\/translate\/scene\/[\w-]+$/);
      expect(readScene(encoded(scene))).toEqual(scene);
    }),
  );
});

test('a damaged link says why', () => {
  expect(() => readScene(encoded({ text: 'I bought a lamp.' }).slice(0, -5))).toThrow(/cut short/);
  expect(() => readScene(encoded({ beam: 0 }))).toThrow(/beam/);
});

test('a sentence of test data keeps its own boundaries, and its targets line up from the end', () => {
  expect(sentenceScene('It\nbroke.', ['Hi.', '', 'One. Two.'], ['Eins. Zwei.'])).toEqual({
    text: 'Hi.\nOne. Two.\nIt broke.',
    lines: true,
    targetContext: [{ source: 'One. Two.', target: 'Eins. Zwei.' }],
    chosen: { sentence: 2 },
  });
});
