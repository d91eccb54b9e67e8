import { test } from 'vitest';
import { expectContextToHelp, runQuickStart } from '../../testing/quick-start';
import { tempFolder } from '../../testing/temp';

test.each([2, 3, 4])('the quick start shows that context helps, with seed %i', (seed) => {
  const result = runQuickStart(tempFolder(), seed);
  console.info(seed, result.seconds, result.systems[1].contrastive.anaphora);
  expectContextToHelp(result);
});
