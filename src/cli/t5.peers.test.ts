/** Released T5 models beside `transformers`. Both fetch them from the hub, each into its own cache. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { segue, segueJson } from '../../testing/cli';
import { testHost } from '../../testing/devices';
import { realData } from '../../testing/paths';
import { peerJson } from '../../testing/peers';
import { tempFolder } from '../../testing/temp';
import { collect } from '../base/collections';
import { NO_CONTEXT } from '../corpus/documents';
import { generateCorpus } from '../corpus/generated/generate';
import { closeDevice } from '../engine/device';
import { openDevice } from '../engine/open-device';
import { writeCorpusJsonl } from '../formats/write-jsonl';
import { scoreTokens } from '../models/scoring';
import { Translator } from '../systems/translator';
import { openModel } from './model-files';

const WASM = ['--device', 'wasm', '--threads', '1'];
const task = 'translation_en_to_de';
const lines = (path) =>
  readFileSync(realData(`corpora/${path}`), 'utf8')
    .trim()
    .split(/\r?\n/);
/** Segue straightens the quotes and dashes that a model has no token for, and `transformers` does not. */
const isPlain = (pair) => /^[\w äöüÄÖÜß,'-]+[.?!]$/.test(pair[0]) && /^[\w äöüÄÖÜß,'-]+[.?!]$/.test(pair[1]);

const tatoeba = lines('tatoeba-en-de/deu.txt')
  .map((line) => line.split('\t').slice(0, 2))
  .filter(isPlain);
const short = tatoeba.filter((_, i) => i % Math.floor(tatoeba.length / 110) === 0).slice(0, 100);
const sentences = short.map(([source]) => source);
const [english, german] = ['src.eng', 'ref.deu'].map((name) => lines(`ntrex/newstest2019-${name}.txt`));
const news = english.map((line, i) => [line, german[i]]).filter(isPlain);
/** The last is longer than the 128 positions that T5 tells apart. */
const long = [0, 1].map((side) =>
  news
    .slice(0, 7)
    .map((pair) => pair[side])
    .join(' '),
);
const pairs = [...short, ...news.slice(0, 10), long];

const folder = tempFolder();
const exported = (model, name) =>
  segueJson(['model', 'convert', model, '--to', 'hugging-face', '--out', join(folder, name)]).path;

function largestDifference(ours, theirs) {
  expect(ours.map((scores) => scores.length)).toEqual(theirs.map((scores) => scores.length));
  const flat = ours.flat();
  return Math.max(...theirs.flat().map((score, i) => Math.abs(score - flat[i])));
}

beforeAll(() => openDevice(testHost, 'wasm', { threads: 1 }));
afterAll(closeDevice);

describe.each(['google-t5/t5-small', 'google/flan-t5-small', 'google-t5/t5-base'])('%s', (name) => {
  let theirs;
  beforeAll(() => void (theirs = peerJson('t5.py', [name], { task, pairs, sentences })), 1_800_000);

  test('log-probabilities within 1e-3 a token', async () => {
    const translator = await Translator.load(await openModel(name));
    const items = pairs.map(([source, target]) => ({ source, context: NO_CONTEXT, candidates: [target] }));
    const ours = await translator.scoreTokens(items).finally(() => translator.dispose());
    const difference = largestDifference(ours.flat(), theirs.scores);
    console.log(
      `${name}: ${ours.flat(2).length} log-probabilities differ by at most ${difference.toExponential(1)}`,
    );
    expect(theirs.sources.at(-1).length).toBeGreaterThan(128);
    expect(difference).toBeLessThan(1e-3);
  });

  test('the same greedy output on 100 sentences, from the command line', () => {
    const { stdout } = segue(['translate', '--model', name, '--context', '0', '--beam', '1', ...WASM], {
      input: sentences.join('\n'),
      timeout: 1_500_000,
    });
    expect(new Set(theirs.translations).size).toBeGreaterThan(95);
    expect(stdout.split('\n').slice(0, -1)).toEqual(theirs.translations);
  });

  if (name.endsWith('small'))
    test('transformers loads our export, and gives the very same ids, scores and output', () => {
      const path = exported(name, name.replace('/', '-'));
      const first = (list) => list.slice(0, 5);
      expect(peerJson('t5.py', [path], { task, pairs: first(pairs), sentences: first(sentences) })).toEqual(
        Object.fromEntries(
          Object.entries({ ...theirs, faults: [] }).map(([key, list]) => [key, first(list)]),
        ),
      );
    });
});

test('transformers loads a T5 that we tuned with a separator, and scores as we do', async () => {
  const { documents } = generateCorpus('anaphora', { documents: 12, items: 3, devPairs: 2, testPairs: 2 });
  const [corpus, recipe] = [join(folder, 'corpus.jsonl'), join(folder, 'recipe.json')];
  writeFileSync(corpus, (await collect(writeCorpusJsonl(documents))).join(''));
  const training = { steps: 2, batchTokens: 64, freeze: { embedding: true, encoder: 5, decoder: 5 } };
  const models = [
    { name: 't5', pretrained: 'google-t5/t5-small' },
    { name: 'ctx', warmStart: 't5', scheme: { kind: 'source', size: 1 }, training },
  ];
  const systems = [{ name: 'ctx', model: 'ctx', beam: 1 }];
  writeFileSync(recipe, JSON.stringify({ format: 1, name: 'tuned', title: 'Tuned', models, systems }));
  const study = [
    'study',
    recipe,
    '--corpus',
    corpus,
    '--langs',
    'en-de',
    '--out',
    join(folder, 'tuning'),
    ...WASM,
  ];
  const path = exported(segueJson(study, { timeout: 1_500_000 }).systems[0].model, 'tuned');

  const [[before], [source, target]] = short.slice(50);
  const theirs = peerJson('t5.py', [path], {
    task,
    pairs: [[`${before} <sep> ${source}`, target]],
    sentences: [],
  });
  const translator = await Translator.load(await openModel(path));
  const window = translator.window({ source, context: { source: [before], target: [] } });
  expect(theirs).toMatchObject({ faults: [], sources: [window.source] });
  const ours = await scoreTokens(translator.network, [
    { source: window.source, prefix: [0], candidates: theirs.targets },
  ]);
  expect(largestDifference(ours.flat(), theirs.scores)).toBeLessThan(1e-3);
});
