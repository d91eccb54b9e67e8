/**
 * Marian models beside `transformers`. The full-size one has random weights, unless SEGUE_MARIAN names the folder
 * of a released one.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { segue, segueJson } from '../../testing/cli';
import { testHost } from '../../testing/devices';
import { MARIAN } from '../../testing/marian';
import { realData } from '../../testing/paths';
import { peerJson } from '../../testing/peers';
import { tempFolder } from '../../testing/temp';
import { collect } from '../base/collections';
import { generateCorpus } from '../corpus/generated/generate';
import { closeDevice } from '../engine/device';
import { openDevice } from '../engine/open-device';
import { writeCorpusJsonl } from '../formats/write-jsonl';
import { scoreTokens } from '../models/scoring';
import { Translator } from '../systems/translator';
import { modelChecksum } from '../models/weights/model-file';
import { openModel } from './model-files';

const read = (path) =>
  readFileSync(realData(`corpora/${path}`), 'utf8')
    .trim()
    .split(/\r?\n/);
const [english, french] = ['src.eng', 'ref.fra'].map((name) => read(`ntrex/newstest2019-${name}.txt`));
const news = english.map((line, i) => [line, french[i]]);
const tatoeba = read('tatoeba-en-fr/fra.txt').map((line) => line.split('\t'));
const everyNth = (rows, n, first = 0) => rows.filter((_, i) => i % n === first);

const folder = tempFolder();
const WASM = ['--device', 'wasm', '--threads', '1'];

async function largestDifference(translator, { sources, targets, scores }) {
  const items = scores.map((_, i) => ({
    source: sources[i],
    prefix: [translator.tokeniser.special.start],
    candidates: [targets[i]],
  }));
  const ours = (await scoreTokens(translator.network, items)).flat(2);
  expect(ours).toHaveLength(scores.flat().length);
  return Math.max(...scores.flat().map((score, i) => Math.abs(score - ours[i])));
}

beforeAll(() => openDevice(testHost, 'wasm', { threads: 1 }));
afterAll(closeDevice);

describe('a full-size model', () => {
  const path = process.env.SEGUE_MARIAN ?? join(folder, 'safetensors');
  const pairs = [...news.slice(0, 500), ...everyNth(tatoeba, 280, 1).slice(0, 500)];
  const sentences = everyNth(tatoeba, 1_000, 2)
    .slice(0, 100)
    .map(([source]) => source);
  let theirs, translator;

  beforeAll(async () => {
    const training = [...news.slice(500), ...everyNth(tatoeba, 20)];
    peerJson('marian.py', ['build', folder], {
      sources: training.map((pair) => pair[0]),
      targets: training.map((pair) => pair[1]),
    });
    theirs = peerJson('marian.py', ['run', path], { pairs, scored: 40, sentences });
    translator = await Translator.load(await openModel(path));
  });

  test('its three forms are read as the same model', async () => {
    const checksums = [];
    for (const form of ['safetensors', 'zip', 'legacy']) {
      const { description, weights } = await openModel(join(folder, form));
      checksums.push(await modelChecksum({ description: { ...description, name: '' }, weights }));
    }
    expect(new Set(checksums).size).toBe(1);
  });

  test('the same token ids on 1,000 pairs of real lines', () => {
    const { tokeniser } = translator;
    const ids = (side, column) =>
      pairs.map((pair) => [...tokeniser.encode(pair[column], side), tokeniser.special.end]);
    expect(pairs).toHaveLength(1_000);
    expect(ids('source', 0)).toEqual(theirs.sources);
    expect(ids('target', 1)).toEqual(theirs.targets);
  });

  test('log-probabilities within 1e-3', async () => {
    const difference = await largestDifference(translator, theirs);
    console.log(
      `${theirs.scores.flat().length} log-probabilities differ by at most ${difference.toExponential(1)}`,
    );
    expect(difference).toBeLessThan(1e-3);
  });

  test('the same greedy output on 100 sentences, from the command line', () => {
    const { stdout } = segue(['translate', '--model', path, '--beam', '1', ...WASM], {
      input: sentences.join('\n'),
      timeout: 1_500_000,
    });
    const words = theirs.translations.flatMap((text) => text.split(' '));
    console.log(
      `${new Set(theirs.translations).size} different outputs, with ${words.length} words of ${new Set(words).size} kinds`,
    );
    expect(stdout.split('\n').slice(0, -1)).toEqual(theirs.translations);
    expect(new Set(theirs.translations).size).toBeGreaterThan(80);
  });

  test('transformers loads our export, and gives the very same scores', () => {
    segueJson(['model', 'convert', path, '--to', 'hugging-face', '--out', join(folder, 'export')]);
    const again = peerJson('marian.py', ['run', join(folder, 'export')], {
      pairs,
      scored: 3,
      sentences: sentences.slice(0, 1),
    });
    expect(again).toEqual({
      ...theirs,
      faults: [],
      scores: theirs.scores.slice(0, 3),
      translations: theirs.translations.slice(0, 1),
    });
  });
});

test('transformers loads a model that we tuned on context, and reads its <sep>', async () => {
  const { documents } = generateCorpus('anaphora', { documents: 100, items: 3, devPairs: 8, testPairs: 8 });
  const corpus = join(folder, 'corpus.jsonl');
  writeFileSync(corpus, (await collect(writeCorpusJsonl(documents))).join(''));
  const tune = ['model', 'tune', MARIAN, '--corpus', corpus, '--steps', '40', '--learning-rate', '0.01'];
  const { systems } = segueJson([...tune, ...WASM, '--out', join(folder, 'tuning')]);
  const { model } = systems.find(({ name }) => name === 'ctx');
  segueJson(['model', 'convert', model, '--to', 'hugging-face', '--out', join(folder, 'tuned')]);

  const passages = documents
    .filter(({ pairs }) => pairs.length > 1)
    .slice(0, 20)
    .map(({ pairs }) => pairs.slice(0, 2));
  const pairs = passages.map((passage) =>
    ['source', 'target'].map((side) => passage.map((pair) => pair[side]).join(' <sep> ')),
  );
  const theirs = peerJson('marian.py', ['run', join(folder, 'tuned')], { pairs, scored: 20, sentences: [] });
  const translator = await Translator.load(await openModel(model));
  const windows = passages.map(([before, { source, target }]) => {
    const window = translator.window({
      source,
      context: { source: [before.source], target: [before.target] },
    });
    return [window.source, [...window.prefix, ...translator.tokeniser.encode(target, 'target'), 0]];
  });
  expect(theirs.faults).toEqual([]);
  expect(theirs.sources.map((source, i) => [source, theirs.targets[i]])).toEqual(windows);
  expect(await largestDifference(translator, theirs)).toBeLessThan(1e-4);
});
