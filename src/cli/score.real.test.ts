/** Figures that others have published, from their own files. */
import { readdirSync, readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { segueJson } from '../../testing/cli';
import { realData } from '../../testing/paths';

const readTable = (path, delimiter) =>
  Papa.parse(readFileSync(realData(path), 'utf8'), { header: true, delimiter, skipEmptyLines: true }).data;
const repeat = (flag, paths) => paths.flatMap((path) => [flag, path]);

it.each([
  ['en-de', 'A', 3],
  ['en-de', 'all', 3],
  ['zh-en', 'A', 2],
  ['zh-en', 'all', 2],
])('WMT22 %s against reference %s, to four decimals', (pair, reference, count) => {
  const published = readTable('outputs/wmt22/automatic-scores.tsv', '\t');
  const named = (part) =>
    readdirSync(realData('outputs/wmt22'))
      .filter((name) => name.includes(`.${pair}.${part}`))
      .map((name) => realData(`outputs/wmt22/${name}`));
  const references = named(reference === 'all' ? 'ref.' : 'ref.A');
  const { systems } = segueJson([
    'score',
    '--metrics',
    'bleu,chrf',
    ...repeat('--ref', references),
    ...repeat('--hyp', named('hyp.')),
  ]);
  expect(systems).toHaveLength(count);
  for (const system of systems) {
    for (const metric of ['bleu', 'chrf']) {
      const row = published.find(
        (row) =>
          row.pair === pair &&
          system.name.includes(`.hyp.${row.system}.`) &&
          row.metric === `${metric}-${reference}`,
      );
      expect(system[metric].score).toBeCloseTo(Number(row.score), 4);
    }
  }
});

it.each([
  ['baseline', '16.77'],
  ['HA-enc-dec', '17.68'],
])('HAN %s scores %s BLEU', (system, score) => {
  const path = (name) => realData(`outputs/han-ted-zh-en/${name}`);
  const { bleu } = segueJson([
    'score',
    '--metrics',
    'bleu',
    '--tokenize',
    'none',
    '--ref',
    path('IWSLT15.TED.tst.tc.en'),
    '--hyp',
    path(`TED_zh-en_${system}.en`),
  ]);
  const printed = `BLEU = ${bleu.score.toFixed(2)} ${bleu.details}`;
  const numbers = (text) => text.match(/[\d.]+/g);
  expect(bleu.score.toFixed(2)).toBe(score);
  expect(numbers(printed)).toEqual(numbers(readFileSync(path(`TED_zh-en_${system}.bleu`), 'utf8')));
});

it('the WMT24 chat baseline scores 66.24 chrF into German and 65.92 into English', () => {
  const [{ domains }] = segueJson([
    ...['score', '--metrics', 'chrf', '--ref', realData('corpora/wmt24-chat/valid/en-de.csv')],
    ...['--hyp', realData('outputs/wmt24-chat-baseline/en-de.baseline.txt')],
  ]).systems;
  expect(['en-de', 'de-en'].map((pair) => domains[pair].chrf.score.toFixed(2))).toEqual(['66.24', '65.92']);
});
