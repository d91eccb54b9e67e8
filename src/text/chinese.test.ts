import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fixture } from '../../testing/paths';
import { loadJieba } from './chinese';

const { cases } = JSON.parse(readFileSync(fixture('oracles/jieba.json'), 'utf8'));
const cut = await loadJieba();

it('cuts as jieba does, with and without its HMM', () => {
  expect(cases.map(({ input }) => cut(input).join('|'))).toEqual(cases.map((line) => line.cut.join('|')));
  expect(cases.map(({ input }) => cut(input, false).join('|'))).toEqual(
    cases.map((line) => line.cut_no_hmm.join('|')),
  );
});

it('cuts a score at its dash, but not a decimal at its point', () => {
  expect(cut('以10-6和2.5%领先').join('|')).toBe('以|10|-|6|和|2.5%|领先');
});
