import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { builtInRecipe } from '../src/studies/recipes';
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

/** The public data has no contrastive set for Chinese or Basque. */
const REAL_SETS: Record<string, string | undefined> = {
  'en-de': 'contrastive/contrapro/contrapro_no_augm.json',
  'en-fr': 'contrastive/discevalmt/anaphora.json',
  'en-ru': 'contrastive/voita-en-ru/ellipsis_vp.json',
};

/** The arguments of `segue study` for three steps of this recipe, in a folder of its own. */
export function smokeArguments(recipe: object, ...more: string[]) {
  const out = tempFolder();
  writeFileSync(join(out, 'recipe.json'), JSON.stringify(recipe));
  return ['study', join(out, 'recipe.json'), '--out', out, '--steps', '3', '--threads', '1', ...more];
}

/** The first documents of a folder of line-aligned files, or the first items of a JSON set. */
export function excerptOf(path: string): string {
  const [whole, folder] = [realData(path), tempFolder()];
  if (path.endsWith('.json')) {
    const json = JSON.parse(readFileSync(whole, 'utf8'));
    const start = Array.isArray(json)
      ? json.slice(0, 4)
      : Object.fromEntries(Object.entries(json).slice(0, 1));
    writeFileSync(join(folder, basename(path)), JSON.stringify(start));
    return join(folder, basename(path));
  }
  for (const name of readdirSync(whole))
    writeFileSync(
      join(folder, name),
      readFileSync(join(whole, name), 'utf8').split('\n').slice(0, 60).join('\n'),
    );
  return folder;
}

/** Runs a smoke recipe on real text, and checks that every system has its figures in the report. */
export function expectToRunOn(name: string, langs: string, locate = realData) {
  const recipe = smokeRecipe(name);
  const set = REAL_SETS[langs];
  const data = [
    '--corpus',
    locate('corpora/ntrex'),
    '--langs',
    langs,
    ...(set ? ['--contrastive', locate(set)] : []),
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
