/** The reports of the sets' own scripts, from the same score files. */
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { segueJson } from '../../testing/cli';
import { realData } from '../../testing/paths';

const path = (name) => realData(`contrastive/${name}`);
const read = (name) => readFileSync(path(name), 'utf8');
const run = (files, scores, ...flags) =>
  segueJson(['contrastive', ...files.map(path), '--scores', path(scores), ...flags]);
const TEXT = [
  'contrapro.text.en',
  'contrapro.text.de',
  'contrapro.context.en',
  'contrapro.context.de',
  'sentence_groups.txt',
].map((name) => `contrapro/${name}`);

it.each([
  ['ted-baseline', 5185, 5205],
  ['subtitles-concat22', 9043, 9077],
])('ContraPro: %s gets %i of 12,000', (system, correct, withTies) => {
  expect(run(TEXT, `contrapro/scores/${system}.scores`)).toMatchObject({
    correct,
    total: 12_000,
    ties: withTies - correct,
  });
});

it('ContraPro: the excerpt gets 1,068 of 1,531, with the official breakdown', () => {
  const { correct, total, groups, confusion } = run(
    ['contrapro/contrapro_subset.json'],
    'contrapro/scores/subtitles-concat22.subset.scores',
  );
  const ours = [
    ['total', { correct, total }],
    ...['pronouns', 'intrasegmental', 'distance'].flatMap((tag) => Object.entries(groups[tag])),
  ];
  const official = read('contrapro/scores/subtitles-concat22.subset.report.txt')
    .toLowerCase()
    .match(/^\S+ : \d+ \d+/gm);
  expect([correct, total]).toEqual([1068, 1531]);
  expect(confusion.counts.map((row, at) => row[at])).toEqual([521, 0, 547]);
  expect(ours.map(([label, tally]) => `${label} : ${tally.correct} ${tally.total}`)).toEqual(official);
});

it.each(['', '.maximise'])('DiscEvalMT anaphora%s', (direction) => {
  const report = read(`made-up-scores/discevalmt.anaphora${direction}.report.txt`);
  const { correct, total, groups, blocks } = run(
    ['discevalmt/anaphora.json'],
    'made-up-scores/discevalmt.anaphora.scores',
    '--ties',
    'official',
    ...(direction ? ['--maximize'] : []),
  );
  expect(report).toContain(`Overall precision = ${correct}/${total} `);
  expect(report).toContain(`where all right: ${blocks.correct}\n`);
  for (const type of ['m.sg', 'f.sg', 'm.pl', 'f.pl'])
    expect(report).toContain(`${type}\tTotal correct: ${groups.type[type].correct}\n`);
});

it.each(['', '.maximise'])('DiscEvalMT lexical choice%s', (direction) => {
  const report = read(`made-up-scores/discevalmt.lexical-choice${direction}.report.txt`);
  const { correct, total, groups, blocks } = run(
    ['discevalmt/lexical-choice.json'],
    'made-up-scores/discevalmt.lexical-choice.scores',
    '--ties',
    'official',
    ...(direction ? ['--maximize'] : []),
  );
  expect(report).toContain(`Total precision = ${correct}/${total} `);
  expect(report).toContain(`blocks entirely correct: ${blocks.correct}\n`);
  for (const type of ['repet', 'disambig'])
    expect(report.toLowerCase()).toContain(
      `${type}: total: ${groups.type[type].total}, #correct: ${groups.type[type].correct},`,
    );
});

it.each(['deixis_test', 'lex_cohesion_test', 'ellipsis_vp'])("Voita's %s", (name) => {
  const report = read(`made-up-scores/voita.${name}.report.txt`);
  const { accuracy, groups } = run(
    [`voita-en-ru/${name}.json`],
    `made-up-scores/voita.${name}.scores`,
    '--ties',
    'official',
  );
  const ours = [accuracy, ...Object.values(groups.distance ?? {}).map((tally) => tally.accuracy)];
  expect(ours).toEqual(report.match(/0\.\d+/g).map(Number));
});

it("MT-GenEval's rule passes every original reference, and few flipped ones", () => {
  const name = (part) => path(`mt-geneval/geneval-context-wikiprofessions-${part}`);
  const [original, flipped] = [name('original-dev.en_de.de'), name('flipped-dev.en_de.de')];
  const judge = (hyp) =>
    segueJson(['contrastive', name('2to1-dev.en_de.en'), original, flipped, '--hyp', hyp]);
  expect(judge(original)).toMatchObject({ correct: 598, total: 598 });
  expect(judge(flipped).accuracy).toBeLessThan(0.1);
});

it("CTXPRO: DeepL's output with context is judged on its last sentences, by every figure", () => {
  const output = (kind) => realData(`outputs/ctxpro-deepl/deepl.auxiliary.opensubtitles.en-de.test.${kind}`);
  const { systems } = segueJson([
    'contrastive',
    path('ctxpro'),
    '--baseline',
    output('sentences'),
    '--hyp',
    output('contexts'),
  ]);
  expect(systems.map(({ correct, bleu }) => [correct, bleu.score.toFixed(2)])).toEqual([
    [250, '17.89'],
    [1161, '30.62'],
  ]);
});
