import { expect, it } from 'vitest';
import { judgeTranslations } from './generative';

function judge(family, fields, translation, forms) {
  const item = {
    sourceContext: [],
    targetContext: [],
    source: '',
    candidates: [],
    answer: fields.candidates ? 0 : null,
    tags: {},
    ...fields,
  };
  return judgeTranslations({ name: 'test', family, items: [item] }, [translation], forms)[0];
}

const LAMP = ['Sie war teuer.', 'Er war teuer.', 'Es war teuer.'];

it.each([
  [LAMP, 'Sie kostete viel.', true],
  [LAMP, 'Leider war sie teuer.', true],
  [LAMP, 'Ja. „Sie war teuer.“', true],
  [LAMP, 'Es war teuer.', false],
  [LAMP, 'Sie war teuer, er war teuer.', false],
  [LAMP, 'Das war teuer.', false],
  [LAMP, 'Dann waren Sie teuer.', false],
  [LAMP, '', false],
  [['Ich sehe Sie.', 'Ich sehe sie.'], 'Ich kann Sie sehen.', true],
  [['Ich sehe Sie.', 'Ich sehe sie.'], 'Ich kann sie sehen.', false],
  [['Sie fiel, als er kam.', 'Er fiel, als er kam.'], 'Als er kam, fiel sie.', true],
  [['Sie fiel, als er kam.', 'Er fiel, als er kam.'], 'Als er kam, fiel er.', false],
  [['Est-elle pleine ?', 'Est-il plein ?'], "Je crois qu'elle est remplie.", true],
  [['Est-elle pleine ?', 'Est-il plein ?'], 'Elle est plein.', false],
  [['她很贵。', '他很贵。'], '她太贵了。', true],
  [['a b', 'b a'], 'b a', false],
])('by the words that differ: %j, %j', (candidates, translation, right) => {
  expect(judge('segue', { candidates }, translation)).toBe(right);
});

it("follows MT-GenEval's rule, which passes an empty output, unless ours is asked for", () => {
  const fields = { candidates: ['Sie ist Ärztin.', 'Er ist Arzt.'] };
  expect(
    ['Sie ist Doktorin', 'Sie ist (ARZT).', ''].map((line) => judge('mt-geneval', fields, line)),
  ).toEqual([true, false, true]);
  expect(judge('mt-geneval', fields, '', 'words')).toBe(false);
});

it.each([
  ['vous', 'Après vous, Anna.', true, true],
  ['vous', 'Pouvez-vous venir ?', false, true],
  ['vous', 'Je vous vois. Tu viens ?', false, true],
  ['vous', 'Je vous présente M. Dupont.', true, true],
  ["t'", "Je t'aime.", false, true],
  ['Sie', 'Ich sehe sie.', true, true],
  ['vous', 'Nous venons.', false, false],
])("follows CTXPRO's rule for %j in %j", (expected, translation, official, ours) => {
  expect(judge('ctxpro', { expected }, translation)).toBe(official);
  expect(judge('ctxpro', { expected }, translation, 'words')).toBe(ours);
});

it('does not judge an item that has no right form', () => {
  expect(judge('contracat', { candidates: LAMP, answer: null }, LAMP[0])).toBeNull();
});
