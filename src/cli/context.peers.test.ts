/** What t5-small does with context. The counts are those of the same layout in PyTorch. */
import { readFileSync } from 'node:fs';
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

test('context cannot open a sentence with a bare space, from which the model wanders into Cyrillic', () => {
  const talks = readFileSync(
    realData('corpora/maruf-en-de/IWSLT2017/concatenated_en2de_test_en.txt'),
    'utf8',
  );
  const lines = talks.split('\n');
  const at = lines.findIndex((line) => line.includes('airport check-in counter'));
  const input = `${lines.slice(at - 1, at + 1).join('\n')}\n`;
  expect(segue(['translate', ...MODEL, '--beam', '1'], { input }).stdout.split('\n')[1]).toContain('Pass');
});
