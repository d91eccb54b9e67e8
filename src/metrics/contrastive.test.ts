import { describe, expect, it } from 'vitest';
import {
  accuracyOf,
  compareAccuracy,
  confusionOf,
  isMirrored,
  judgeScores,
  preferencesOf,
} from './contrastive';

const item = (candidates, answer, more = {}) => ({
  sourceContext: [],
  targetContext: [],
  source: 'It.',
  candidates,
  answer,
  tags: {},
  ...more,
});
const setOf = (items, family = 'segue') => ({ name: 'test', family, items });
const PRONOUNS = ['er', 'sie', 'es'];
const mirrored = PRONOUNS.map((name, answer) =>
  item(PRONOUNS, answer, { classes: PRONOUNS, tags: { class: name } }),
);
const rightOf = (verdicts) => verdicts.map(({ correct }) => correct);

describe('judging scores', () => {
  it.each(['segue', 'voita', 'contracat', 'contrapro'])(
    'gives constant scores nothing on a %s set',
    (family) => {
      const set = setOf([item(['a', 'b'], 0), item(['a', 'b', 'c'], 0), item(['a', 'a'], 0)], family);
      const verdicts = judgeScores(set, [
        [0, 0],
        [0, 0, 0],
        [0, 0],
      ]);
      expect(verdicts).toEqual(Array(3).fill({ correct: false, tie: true, chosen: null }));
    },
  );

  it("follows each set's script under official ties, and still counts them", () => {
    const items = [item(['a', 'b'], 0), item(['a', 'b'], 1)];
    const scores = [
      [1, 1],
      [1, 1],
    ];
    const voita = judgeScores(setOf(items, 'voita'), scores, 'official');
    expect(voita.map(({ correct, tie }) => [correct, tie])).toEqual([
      [true, true],
      [false, true],
    ]);
    expect(rightOf(judgeScores(setOf(items, 'contrapro'), scores, 'official'))).toEqual([false, false]);
  });

  it('ignores a copy of the right candidate, unless ties are official', () => {
    const set = setOf([item(['a', 'a', 'b'], 0)], 'contrapro');
    expect(judgeScores(set, [[2, 2, 1]])).toEqual([{ correct: true, tie: false, chosen: 0 }]);
    expect(judgeScores(set, [[2, 2, 1]], 'official')[0].correct).toBe(false);
    expect(accuracyOf(set.items, [true]).chance).toBe(0.5);
  });

  it("counts ContraPro's copies only when the scores tell most of them apart", () => {
    const items = [item(['a', 'a', 'b'], 0)];
    expect(judgeScores(setOf(items, 'contrapro'), [[2, 3, 1]])[0].correct).toBe(false);
    expect(judgeScores(setOf(items, 'voita'), [[2, 3, 1]])[0].correct).toBe(true);
  });

  it('does not count a tie between wrong candidates', () => {
    expect(judgeScores(setOf([mirrored[0]]), [[0, 1, 1]])).toEqual([
      { correct: false, tie: false, chosen: null },
    ]);
  });

  it('refuses a missing score or NaN', () => {
    expect(() =>
      judgeScores(setOf(mirrored), [
        [1, 2, 3],
        [1, 2],
      ]),
    ).toThrow('Item 2 of test');
    expect(() => judgeScores(setOf(mirrored), [[1, NaN, 3]])).toThrow('Item 1 of test');
  });
});

describe('summing up', () => {
  it('gives a context-blind system exactly chance on a mirrored set, and shows its one class', () => {
    const verdicts = judgeScores(setOf(mirrored), Array(3).fill([0, 0, 1]));
    expect(isMirrored(mirrored)).toBe(true);
    expect(isMirrored([...mirrored, mirrored[0]])).toBe(false);
    expect(accuracyOf(mirrored, rightOf(verdicts))).toMatchObject({
      hits: 1,
      count: 3,
      value: 1 / 3,
      chance: 1 / 3,
    });
    expect(confusionOf(mirrored, verdicts)).toEqual({
      classes: ['er', 'es', 'sie'],
      counts: Array(3).fill([0, 1, 0, 0]),
      sameClass: [0, 0, 0],
    });
  });

  it('keeps a wrong candidate of the right class off the diagonal', () => {
    const items = Array(3).fill(
      item(['Er fiel.', 'Er fällt.', 'Es fiel.'], 0, { classes: ['er', 'er', 'es'] }),
    );
    const scores = [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ];
    const verdicts = judgeScores({ name: 'set', family: 'contrapro', items }, scores);
    expect(confusionOf(items, verdicts)).toMatchObject({
      counts: [
        [1, 1, 0],
        [0, 0, 0],
      ],
      sameClass: [1, 0],
    });
  });

  it('groups by any tag, in natural order', () => {
    const items = ['>3', '10', '2', '2'].map((distance) => item(['a', 'b'], 0, { tags: { distance } }));
    items.push(item(['a', 'b'], 0, { tags: JSON.parse('{"constructor": "__proto__"}') }));
    const { groups } = accuracyOf(items, [true, false, true, false, true]);
    expect(
      groups.map(({ tag, values }) => [
        tag,
        values.map(({ label, hits, count }) => `${label} ${hits}/${count}`),
      ]),
    ).toEqual([
      ['distance', ['2 1/2', '10 0/1', '>3 1/1']],
      ['constructor', ['__proto__ 1/1']],
    ]);
  });

  it('reports preferences where there is no right answer', () => {
    const items = Array(3).fill(item(PRONOUNS, null, { classes: PRONOUNS }));
    const verdicts = judgeScores(setOf(items), [
      [1, 0, 0],
      [1, 0, 0],
      [1, 1, 0],
    ]);
    expect(accuracyOf(items, rightOf(verdicts))).toBeUndefined();
    expect(preferencesOf(items, verdicts).map(({ label, hits }) => `${label} ${hits}`)).toEqual([
      'er 2',
      'sie 0',
      'es 0',
      'tie 1',
    ]);
  });

  it("applies Holm's correction across systems, not counting a copy", () => {
    const rightOn = (count) => Array.from({ length: 20 }, (_, index) => index < count);
    const [six, copy, five] = compareAccuracy([rightOn(0), rightOn(6), rightOn(0), rightOn(5)]);
    expect(six.p).toBeCloseTo(1 / 32, 12);
    expect([six.adjustedP, five.adjustedP].map((p) => p.toFixed(6))).toEqual(['0.062500', '0.062500']);
    expect(six.significant).toBe(false);
    expect(copy).toMatchObject({ identical: true, p: 1, significant: false });
  });
});
