import { expect, it } from 'vitest';
import { shareOf } from '../../metrics/figures';
import { imbalanceWarning, solvedWarning } from './fairness';

it('warns of a model that needs no context, but not of luck', () => {
  const warning = (hits, count) => solvedWarning({ ...shareOf(hits, count), chance: 0.5 });
  expect(warning(95, 100)).toMatch('already solves this set: it scores 95%');
  expect(warning(70, 100)).toMatch('beats chance');
  expect([warning(56, 100), warning(3, 3), warning(10, 100)]).toEqual([undefined, undefined, undefined]);
});

it('warns where one class is the answer too often', () => {
  const items = (classes) => [...classes].map((name) => ({ candidates: ['x', 'y'], tags: { class: name } }));
  expect(imbalanceWarning(items('abbb'))).toMatch('“b” would score 75%');
  expect(imbalanceWarning(items('aa'))).toMatch('100%');
  expect([imbalanceWarning(items('abab')), imbalanceWarning([])]).toEqual([undefined, undefined]);
});
