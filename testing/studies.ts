import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { builtInRecipe } from '../src/study/recipes';
import { segueJson } from './cli';
import { realData } from './paths';
import { tempFolder } from './temp';

export interface StudyJson {
  report: string;
  findings: { claim: string }[];
  systems: { name: string; chrf: number; contrastive: Record<string, { correct: number; total: number }> }[];
}

/** A built-in recipe with narrow models, a few sentences and greedy search: enough to go through every stage. */
export function smokeRecipe(name: string) {
  const recipe = builtInRecipe(name);
  const options = { ...recipe.data!.options, documents: 30, items: 6, devPairs: 4, testPairs: 12 };
  return {
    ...recipe,
    data: { ...recipe.data!, options },
    architecture: { width: 16, heads: 2, feedForward: 32, encoderLayers: 1 },
    training: { ...recipe.training, batchTokens: 64 },
    systems: recipe.systems.map((system) => ({ ...system, beam: 1 })),
  };
}

/** Both papers' language pairs. The public data has no contrastive set for Chinese or Basque. */
export const REAL_PAIRS = [
  { langs: 'en-de', corpus: 'corpora/ntrex', set: 'contrastive/contrapro/contrapro_no_augm.json' },
  { langs: 'en-fr', corpus: 'corpora/ntrex', set: 'contrastive/discevalmt/anaphora.json' },
  { langs: 'en-ru', corpus: 'corpora/ntrex', set: 'contrastive/voita-en-ru/ellipsis_vp.json' },
  { langs: 'zh-en', corpus: 'corpora/ntrex' },
  { langs: 'eu-es', corpus: 'corpora/ntrex' },
  { langs: 'es-eu', corpus: 'corpora/ntrex' },
];

/** The arguments of `segue study` for three steps of this recipe, in a folder of its own. */
export function smokeArguments(recipe: object, ...more: string[]) {
  const out = tempFolder();
  writeFileSync(join(out, 'recipe.json'), JSON.stringify(recipe));
  return ['study', join(out, 'recipe.json'), '--out', out, '--steps', '3', '--threads', '1', ...more];
}

/** Runs a smoke recipe on real files, and checks that every system has its figures in the report. */
export function expectToRunOn(name: string, { langs, corpus, set }: (typeof REAL_PAIRS)[number]) {
  const recipe = smokeRecipe(name);
  const data = [
    '--corpus',
    realData(corpus),
    '--langs',
    langs,
    ...(set ? ['--contrastive', realData(set)] : []),
  ];
  const { systems, report } = segueJson<StudyJson>(smokeArguments(recipe, ...data), { timeout: 1_500_000 });
  expect(systems).toHaveLength(recipe.systems.length);
  for (const { chrf, contrastive } of systems) {
    expect(chrf).toEqual(expect.any(Number));
    expect(Object.values(contrastive)).toMatchObject(set ? [{ correct: expect.any(Number) }] : []);
  }
  const html = readFileSync(report, 'utf8');
  expect(html).toContain('on the test documents');
  expect(html).not.toMatch(/NaN|>undefined|\(synthetic\)/);
}
