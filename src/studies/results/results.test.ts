import { describe, expect, it } from 'vitest';
import { planModels, withoutTuning } from '../plan';
import { builtInRecipe } from '../recipes';
import type { Report } from '../../evaluation/report/types';
import { TRAINING_BY_SIZE } from '../../library/settings';
import { figuresIn, toCsv } from '../../formats/table-export';
import { cellOf, quality, spreadOf, systemsTable } from './measures';
import { CONTRASTIVE_TABLES } from './tando-paper';
import type { StudyData } from './types';

const recipe = builtInRecipe('quickstart');
const bleu = { ...quality('bleu'), daggers: true };

/** Each seed is the baseline's BLEU, that of ctx, and the p of their difference. */
function studyWith(seeds: [number, number, number][]): StudyData {
  const system = (name: string, value: number, comparison?: object) => ({
    name,
    corpus: { quality: { bleu: { value, count: 100, comparison } } },
  });
  const reports = seeds.map(([baseline, ctx, p]) => ({
    systems: [system('baseline', baseline), system('ctx', ctx, { p, difference: ctx - baseline })],
  }));
  return { recipe, reports: reports as Report[], models: new Map(), speeds: new Map() };
}

describe('results over seeds', () => {
  it('give the mean and the sample standard deviation, and no spread for one seed', () => {
    expect(spreadOf([2, 4, 9])).toMatchObject({ mean: 5, deviation: Math.sqrt(13) });
    expect(spreadOf([2]).deviation).toBeUndefined();
  });

  // prettier-ignore
  it.each<[string, [number, number, number][], string]>([
    ['always ahead', [[20, 22, 0.01], [30, 31, 0.04]], '26.5 ± 6.4†'],
    ['once by too little', [[20, 22, 0.01], [30, 30.4, 0.3]], '26.2 ± 5.9(†)'],
    ['significant both ways', [[20, 24, 0.01], [30, 26, 0.01]], '25.0 ± 1.4(†)'],
    ['always behind', [[20, 19, 0.2], [30, 29, 0.2]], '24.0 ± 7.1'],
  ])('mark a system that is %s', (_, seeds, text) => {
    const data = studyWith(seeds);
    expect(cellOf(data, 'ctx', bleu)).toMatchObject({ text });
  });

  it('leave out what was not measured, and export the spread as a number', () => {
    const data = studyWith([
      [20, 21, 0.01],
      [20, 22, 0.01],
      [20, 23, 0.01],
    ]);
    const table = systemsTable(data, 'Title', [{ ...bleu, label: 'BLEU' }, quality('chrf')]);
    expect(toCsv(table)).toBe(
      'System,BLEU,BLEU sd,BLEU dagger,BLEU count\nbaseline,20,0,,100\nctx,22,1,†,100\n',
    );
  });
});

it('quotes TANDO so that each row adds up to its total, but for the one that does not in the paper', () => {
  const odd = [...CONTRASTIVE_TABLES].flatMap(([set, table]) =>
    table.rows.flatMap((row) => {
      const [total, ...parts] = figuresIn({ ...table, rows: [row] }).map(({ value }) => value);
      return Math.abs(spreadOf(parts).mean - total) > 0.01 ? `${set} ${row[0]}` : [];
    }),
  );
  expect(odd).toEqual(['coh-tgt-gender 1:TGT']);
});

it('drops a recipe’s tuning, but not the methods that it compares', () => {
  const plans = planModels(withoutTuning(builtInRecipe('context-training')), '', 1);
  expect(plans.map(({ training }) => training)).toEqual([
    TRAINING_BY_SIZE.tiny,
    { ...TRAINING_BY_SIZE.tiny, contextDiscount: 0.01 },
    { ...TRAINING_BY_SIZE.tiny, coWordDropout: 0.1 },
  ]);
});
