import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { segue, segueJson } from '../../testing/cli';
import { tempFolder } from '../../testing/temp';

const folder = tempFolder();
function write(name, lines) {
  writeFileSync(join(folder, name), `${lines.join('\n')}\n`);
  return join(folder, name);
}

const ITEMS = [
  {
    sourceContext: ['Look.', 'A lamp.'],
    targetContext: ['Schau.', 'Eine Lampe.'],
    source: 'It fell.',
    candidates: ['Er fiel.', 'Sie fiel.', 'Es fiel.'],
    answer: 1,
    tags: { class: 'sie' },
  },
  {
    sourceContext: [''],
    targetContext: [''],
    source: 'It\u2028rains.',
    candidates: ['Es regnet.', 'Er regnet.'],
    answer: 0,
    tags: { class: 'es' },
  },
];
const set = write(
  'set.jsonl',
  ITEMS.map((item) => JSON.stringify(item)),
);

it('reads scores in either direction', () => {
  const scores = write('scores', [2, 1, 3, 2, 1]);
  expect(segueJson(['contrastive', set, '--scores', scores])).toMatchObject({
    correct: 1,
    total: 2,
    ties: 0,
    groups: { class: { sie: { correct: 1, total: 1 }, es: { correct: 0, total: 1 } } },
  });
  expect(segueJson(['contrastive', set, '--scores', scores, '--maximize']).groups.class).toMatchObject({
    sie: { correct: 0 },
    es: { correct: 1 },
  });
});

it('gives constant scores 0%, and says why', () => {
  const { stdout, stderr } = segue([
    'contrastive',
    set,
    '--scores',
    write('constant', [0, 0, 0, 0, 0]),
    '--json',
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ correct: 0, total: 2, ties: 2 });
  expect(stderr).toContain('same score in 2 of 2 items');
});

it.each([4, 6])('refuses %i scores for 5 candidates, as when an over-long pair is dropped', (count) => {
  const { status, stderr } = segue(['contrastive', set, '--scores', write('shifted', Array(count).fill(1))]);
  expect(status).toBe(2);
  expect(stderr).toMatch(new RegExp(`shifted has ${count} scores, but set has 5 candidates`));
});

it("exports exact lines, with no separator for blank context at a document's start, and takes them back", () => {
  const { files } = segueJson([
    'contrastive',
    set,
    '--export-lines',
    join(folder, 'lines'),
    '--context',
    '1',
  ]);
  const [translate, sources, targets] = files.map((path) =>
    readFileSync(path, 'utf8').split('\n').slice(0, -1),
  );
  expect(translate).toEqual(['A lamp. <sep> It fell.', 'It rains.']);
  expect(sources).toEqual([0, 0, 0, 1, 1].map((item) => translate[item]));
  expect(targets.slice(2, 4)).toEqual(['Eine Lampe. <sep> Es fiel.', 'Es regnet.']);
  const result = segueJson(['contrastive', set, '--hyp', write('hyp', [targets[1], targets[3]])]);
  expect(result).toMatchObject({ correct: 2, total: 2, chrf: { score: 100 } });
});

it('needs exactly one thing to judge', () => {
  expect(segue(['contrastive', set])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--scores F'),
  });
  expect(segue(['contrastive', set, '--scores', set, '--hyp', set]).status).toBe(2);
});

it('tests each group against the baseline, as well as the whole', () => {
  const items = [0, 1].flatMap((item) => Array(6).fill(JSON.stringify(ITEMS[item])));
  const scores = (name, first) => write(name, [...Array(6).fill(first), ...Array(6).fill([1, 2])].flat());
  const { p, groups } = segueJson([
    ...['contrastive', write('twelve.jsonl', items)],
    ...['--baseline', scores('old', [1, 2, 3]), '--scores', scores('new', [2, 1, 3])],
  ]);
  // Six gains and no loss: 2 of the 64 ways to split them are this uneven.
  expect(p).toBeCloseTo(2 / 64, 12);
  expect(groups.class).toMatchObject({ sie: { p, significant: true }, es: { identical: true } });
});

it('judges every file that is given, and reports on the first that is no baseline', () => {
  const [none, one, both] = [
    [1, 2, 3, 2, 1],
    [2, 1, 3, 2, 1],
    [2, 1, 3, 1, 2],
  ].map((scores, at) => write(`right-${at}`, scores));
  const result = segueJson(['contrastive', set, '--scores', one, '--scores', both, '--baseline', none]);
  expect(result).toMatchObject({ correct: 1, difference: 0.5 });
  expect(result.systems).toMatchObject([
    { name: 'right-0', correct: 0 },
    { name: 'right-1', correct: 1, difference: 0.5 },
    { name: 'right-2', correct: 2, difference: 1 },
  ]);
  const hyps = [
    ['Sie fiel.', 'Es regnet.', '', ''],
    ['Er fiel.', 'Es regnet.'],
  ].flatMap((lines, at) => ['--hyp', write(`hyp-${at}`, lines)]);
  expect(segueJson(['contrastive', set, ...hyps]).systems.map(({ correct }) => correct)).toEqual([2, 1]);
});
