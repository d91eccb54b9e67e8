/** fixtures/sockeye is what Sockeye 3.1.34 made of an export, stopped after the first of its two models. */
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { testHost } from '../../../testing/devices';
import { fixture } from '../../../testing/paths';
import { tempFolder, tempLibrary } from '../../../testing/temp';
import { diskFolder } from '../../cli/model-files';
import { closeDevice } from '../../engine/device';
import { importClusterResults } from './results';
import { SockeyeTokens } from '../../models/sockeye/tokens';
import { parseRecipe } from '../plan';
import { saveCorpus, saveSet, readSet, readTestDocuments } from '../../library/stored/data';
import { readOutputs } from '../../library/stored/outputs';
import { BpeTokeniser } from '../../text/bpe/bpe-tokeniser';
import { zipForCluster } from './api';
import { createEngineApi } from '../engine';

afterAll(closeDevice);

describe('the export', () => {
  const pairs = [
    { source: 'A lamp.', target: 'Eine Lampe.' },
    { source: 'It <sep> shone.', target: 'Sie\u00a0schien.' },
  ];
  const item = {
    sourceContext: ['A lamp.'],
    targetContext: ['Eine Lampe.'],
    source: 'It',
    candidates: ['Sie', 'Er'],
    answer: 0,
    tags: {},
  };

  async function exported(model, { system = {}, items = [item] } = {}) {
    const library = tempLibrary();
    const card = { synthetic: true, history: [] };
    const corpus = await saveCorpus(
      library,
      { ...card, name: 'corpus' },
      ['train', 'dev', 'test'].map((split) => ({ id: split, split, pairs })),
    );
    const set = await saveSet(library, card, { name: 'set', family: 'segue', items });
    const name = 'm $(touch x)';
    const recipe = parseRecipe(
      {
        format: 1,
        name: 'r',
        title: 'R',
        models: [{ name, ...model }],
        systems: [{ name: 's', model: name, ...system }],
      },
      'r',
    );
    const { zip, notes } = await zipForCluster(library, { recipe, corpusId: corpus.id, setIds: [set.id] });
    const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
    const read = (path) => new TextDecoder().decode(files[path]);
    // With the pieces joined again, and the real separator as a bar.
    const text = (path) =>
      read(path)
        .trimEnd()
        .split('\n')
        .map((line) =>
          line
            .split(' ')
            .map((token) => (token === '<sep>' ? ' |' : token))
            .join('')
            .replaceAll('▁', ' ')
            .trim(),
        );
    return { files, read, text, notes };
  }

  test('a multi-segment model gets each sentence alone and in its window, and scores with the target context', async () => {
    const { text, read } = await exported({ scheme: { kind: 'multi-segment', size: 1 } });
    expect(text('data/1-multi-segment/train.src')).toEqual([
      'A lamp.',
      'It <sep> shone.',
      'A lamp. | It <sep> shone.',
    ]);
    expect(text('test/1-s/corpus.src')).toEqual(['A lamp.', 'A lamp. | It <sep> shone.']);
    expect(text('test/1-s/set-1.candidates.trg')).toEqual(['Eine Lampe. | Sie', 'Eine Lampe. | Er']);
    expect(read('run.sh')).toContain('for model in 1-m-touch-x;');
  });

  test('an n:TGT model reads the reference', async () => {
    const { text } = await exported({ scheme: { kind: 'target', size: 1 } });
    expect(text('test/1-s/set-1.src')).toEqual(['Eine Lampe. | It']);
    expect(text('test/1-s/set-1.candidates.trg')).toEqual(['Sie', 'Er']);
  });

  test("what needs the model's own translations is left out, and what Sockeye cannot train is refused", async () => {
    const scheme = { kind: 'target', size: 1 };
    const own = await exported({ scheme }, { system: { targetContext: 'own' } });
    expect(own.notes).toEqual([expect.stringContaining('The system “s” is left out')]);
    const bare = await exported({ scheme }, { items: [{ ...item, targetContext: [] }] });
    expect(bare.notes).toEqual([expect.stringContaining('The set “set” is left out')]);
    expect(Object.keys(bare.files).filter((path) => path.startsWith('test/'))).toEqual([
      'test/1-s/corpus.src',
    ]);
    await expect(exported({ scheme, training: { coWordDropout: 0.1 } })).rejects.toThrow(
      'uses CoWord dropout',
    );
  });

  test('every token has a name of its own, which Python would not split', () => {
    const pieces = ['▁', ' a', '▁a', '\t', '\u0085', '\u2028', '<s>', 'a', '\ud800', '<U+9>'];
    const { names } = new SockeyeTokens(new BpeTokeniser({ kind: 'bpe', pieces, merges: [] }));
    expect(new Set(names).size).toBe(261 + pieces.length);
    expect(names.filter((name) => /[\s\p{Cc}\p{Cs}]/u.test(name))).toEqual([]);
  });
});

describe('the import', () => {
  test("the model gives Sockeye's scores and translations here", async () => {
    const library = tempLibrary();
    const results = diskFolder(fixture('sockeye/results'));
    const { models, evaluationId, notes } = await importClusterResults(library, results);
    expect(notes).toEqual([
      expect.stringContaining('“student” has no outputs yet'),
      expect.stringContaining('is not trained yet'),
    ]);
    const { corpusId, setIds, systems } = await library.get('evaluations', evaluationId);
    const outputs = await readOutputs(library, evaluationId, systems[0].id);
    const engine = createEngineApi(library, testHost, { device: 'wasm', threads: 1 });
    const modelId = models[0].id;

    const { items } = await readSet(library, setIds[0]);
    for (const [i, { sourceContext, targetContext, source, candidates }] of items.entries()) {
      const context = { source: sourceContext.slice(-1), target: targetContext.slice(-1) };
      const ours = await engine.score({ modelId, context, source, candidates });
      // Sockeye also scores the target context, which is the same for all candidates.
      const theirs = outputs.sets[setIds[0]].scores[i];
      for (const k of [1, 2])
        expect(Math.abs(ours[k] - ours[0] - (theirs[k] - theirs[0]))).toBeLessThan(1e-4);
    }
    const translations = [];
    for (const { pairs } of await readTestDocuments(library, corpusId))
      translations.push(
        ...(await engine.translate({
          modelId,
          sentences: pairs.map(({ source }) => source),
          beam: 1,
          papersRule: true,
        })),
      );
    expect(translations).toEqual(outputs.corpus.translations);

    expect((await importClusterResults(library, results)).evaluationId).toBe(evaluationId);
    expect(await library.list('models')).toHaveLength(1);
  });

  test.each([
    ['models/1-ctx/params.best', (bytes) => bytes.subarray(0, 200_000), /params.best: the file is cut short/],
    [
      'models/1-ctx/vocab.src.0.json',
      (text) => `${text}`.replace('<sep>', '<brk>'),
      /vocabulary does not match/,
    ],
    [
      'models/1-ctx/config',
      (text) => `${text}`.replace('use_glu: false', 'use_glu: true'),
      /use_glu is true, and Segue needs false/,
    ],
    ['outputs/1-ctx/corpus.out', (text) => `${text}`.replace(/.*\n/, ''), /100 lines, and 101 were exported/],
    [
      'outputs/1-ctx/corpus.out',
      (text) => `Hallo@@ ${text}`,
      /line 1: “Hallo@@” is not in the exported vocabulary/,
    ],
    ['outputs/1-ctx/set-1.scores', (text) => `${text}`.replace(/.*\n/, ''), /179 scores/],
    ['segue-study.json', (text) => `${text}`.replace('"format":1', '"format":2'), /newer Segue/],
    ['models/2-a-student-warm/config', undefined, /2-a-student-warm: the file vocab.src.0.json is missing/],
  ])('a fault in %s is named, and nothing stays', async (path, change, message) => {
    const [folder, library] = [tempFolder(), tempLibrary()];
    cpSync(fixture('sockeye/results'), folder, { recursive: true });
    const content = change
      ? change(readFileSync(join(folder, path)))
      : readFileSync(join(folder, 'models/1-ctx/config'));
    rmSync(join(folder, path), { force: true });
    writeFileSync(join(folder, path), content);
    await expect(importClusterResults(library, diskFolder(folder))).rejects.toThrow(message);
    for (const collection of ['models', 'corpora', 'sets', 'evaluations'])
      expect(await library.list(collection)).toEqual([]);
  });
});
