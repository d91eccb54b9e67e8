/** What t5-small does with context. The counts are those of the same layout in PyTorch. */
import { expect, test } from 'vitest';
import { segue, segueJson } from '../../testing/cli';
import { realData } from '../../testing/paths';

const MODEL = ['--model', 'google-t5/t5-small'];

test.each([
  ['anaphora', 128],
  ['lexical-choice', 118],
])("with one sentence of context, it gets DiscEvalMT's %s right %i times", (name, expected) => {
  const set = realData(`contrastive/discevalmt/${name}.json`);
  const { correct } = segueJson(['contrastive', set, ...MODEL, '--context', '1']);
  expect(Math.abs(correct - expected)).toBeLessThanOrEqual(2);
});

test.each(['1', '5'])('with a beam of %s, the coffee makes “Es” into “Er”', (beam) => {
  const input = 'Here is the coffee.\nIt is still hot.\n\nIt is still hot.\n';
  const lines = segue(['translate', ...MODEL, '--beam', beam], { input }).stdout.split('\n');
  expect([lines[1], lines[3]]).toEqual([expect.stringMatching(/^Er ist/), expect.stringMatching(/^Es ist/)]);
});
