import { expect, test } from 'vitest';
import { segueJson } from '../../testing/cli';
import { tempFolder } from '../../testing/temp';

test.each([2, 3, 4])('the quick start shows that context helps, with seed %i', (seed) => {
  const args = ['study', 'quickstart', '--seed', String(seed), '--out', tempFolder()];
  const { seconds, systems } = segueJson(args, { timeout: 900_000 });
  const [baseline, ctx, blind] = systems.map(({ contrastive }) => contrastive.anaphora);
  console.info(`Seed ${seed}: ${ctx.correct} right, ${ctx.generatedCorrect} generated, in ${seconds} s`);
  expect(ctx.total).toBe(600);
  expect(ctx.correct / ctx.total).toBeGreaterThanOrEqual(0.95);
  expect(ctx.generatedCorrect / ctx.total).toBeGreaterThanOrEqual(0.9);
  expect([baseline.correct, blind.correct]).toEqual([200, 200]);
});
