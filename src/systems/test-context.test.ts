import { expect, test } from 'vitest';
import { TOKENISER } from '../../testing/models';
import { buildWindow } from '../corpus/scheme';
import { encodePassage } from './translator';
import { documentSentences, itemSentences } from './test-context';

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

test.each([
  ['too few translations', ['a', 'b', 'c'], ['C'], ['own a', 'own b', 'C']],
  ['too many', ['c'], ['A', 'B', 'C'], ['C']],
  ['a blank translation', ['a', 'b', 'c'], ['A', ' ', 'C'], ['A', 'own b', 'C']],
  ['a blank source', ['a', '', 'c'], ['A', 'B', 'C'], ['A', 'C']],
  ['no translations', ['a', 'b'], [], ['own a', 'own b']],
])(
  'a multi-segment window has as many separators on each side, given %s',
  async (_, sourceContext, targetContext, expected) => {
    const scheme = { kind: 'multi-segment', size: 3 };
    const translator = {
      scheme,
      fits: () => true,
      translate: async (sentences) => sentences.map(({ source }) => ({ text: `own ${source}` })),
    };
    const item = { sourceContext, targetContext, source: 'd' };
    const [sentence] = await itemSentences(translator, [item], { context: 'true', size: 3, beam: 1 });
    expect(sentence.context.target).toEqual(expected);
    const { source, prefix } = buildWindow(scheme, encodePassage(TOKENISER, sentence), TOKENISER.special);
    const separators = (ids) => ids.filter((id) => id === TOKENISER.special.separator).length;
    expect([separators(source), separators(prefix)]).toEqual([expected.length, expected.length]);
  },
);
