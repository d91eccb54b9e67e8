/** The round trip through real Sockeye 3, trained by two CPU processes. */
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { segue, segueJson } from '../../testing/cli';
import { testHost } from '../../testing/devices';
import { tempFolder } from '../../testing/temp';
import { sum } from '../base/collections';
import { closeDevice } from '../engine/device';
import { openDevice } from '../engine/open-device';
import { scoreTokens } from '../models/scoring';
import { Translator } from '../systems/translator';
import { SockeyeTokens } from '../models/sockeye/tokens';
import { openModel } from './model-files';

const CONTEXT = { kind: 'multi-segment', size: 1 };
const RECIPE = {
  format: 1,
  name: 'round-trip',
  title: 'Round trip',
  data: { generator: 'anaphora', options: { documents: 1_500, items: 60, devPairs: 40, testPairs: 100 } },
  architecture: { width: 48, heads: 4, feedForward: 96, encoderLayers: 2, decoderLayers: 1, vocabulary: 613 },
  training: {
    steps: 400,
    batchTokens: 600,
    learningRate: 0.008,
    schedule: { kind: 'linear', warmup: 40 },
    dropout: { attention: 0, activation: 0, residual: 0 },
    validateEvery: 200,
  },
  models: [
    { name: 'ctx', scheme: CONTEXT },
    {
      name: 'a student; "warm"',
      scheme: CONTEXT,
      warmStart: 'ctx',
      teacher: { model: 'ctx', beam: 1 },
      training: { steps: 20, learningRate: 0.001, schedule: { kind: 'inverse-sqrt', warmup: 10 } },
    },
  ],
  systems: [
    { name: 'ctx', model: 'ctx', beam: 1 },
    { name: 'student', model: 'a student; "warm"' },
  ],
};

const folder = tempFolder();
const exported = join(folder, 'export');
const lines = (path) => readFileSync(join(exported, path), 'utf8').split('\n').slice(0, -1);
let imported;

const freePort = () =>
  new Promise((resolve) => {
    const server = createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });

beforeAll(async () => {
  const python = process.env.SEGUE_SOCKEYE_PYTHON;
  if (!python)
    throw new Error('Run "npm run test:peers", or name a Python with Sockeye in SEGUE_SOCKEYE_PYTHON.');
  writeFileSync(join(folder, 'recipe.json'), JSON.stringify(RECIPE));
  segueJson(['cluster', 'export', join(folder, 'recipe.json'), '--out', exported]);
  const env = {
    ...process.env,
    PATH: dirname(python) + delimiter + process.env.PATH,
    PROCESSES: '2',
    DEVICE: '--use-cpu',
    PORT: `${await freePort()}`,
    OMP_NUM_THREADS: '1',
    GLOO_SOCKET_IFNAME: process.platform === 'darwin' ? 'lo0' : 'lo',
  };
  const run = spawnSync('sh', [join(exported, 'run.sh')], {
    env,
    encoding: 'utf8',
    timeout: 1_500_000,
    maxBuffer: 2 ** 28,
  });
  if (run.status !== 0) throw new Error(`run.sh exited with ${run.status}: ${run.stderr.slice(-4_000)}`);
  imported = segueJson(['cluster', 'import', exported, '--out', join(folder, 'back')]);
  await openDevice(testHost, 'wasm', { threads: 1 });
});
afterAll(closeDevice);

test('two processes trained each model, and all came back', () => {
  for (const model of ['1-ctx', '2-a-student-warm'])
    expect(lines(`${model}/model/secondary_worker_logs/1.log`).join('\n')).toContain('Training finished');
  expect(imported.models.map(({ name }) => name)).toEqual(RECIPE.models.map(({ name }) => name));
  expect(imported.systems.map(({ name }) => name)).toEqual(['ctx', 'student']);
  expect(imported.systems[0].bleu).toBeGreaterThan(50);
});

test.each([
  [0, '1-ctx'],
  [1, '2-student'],
])("model %i: Segue's scores are Sockeye's own", async (index, system) => {
  const translator = await Translator.load(await openModel(imported.models[index].model));
  const { ids } = new SockeyeTokens(translator.tokeniser);
  const { start, end } = translator.tokeniser.special;
  const [sources, targets] = ['src', 'trg'].map((side) =>
    lines(`test/${system}/set-1.candidates.${side}`).map((line) => [
      ...line.split(' ').map((token) => ids.get(token)),
      end,
    ]),
  );
  const items = sources.map((source, i) => ({ source, prefix: [start], candidates: [targets[i]] }));
  const ours = (await scoreTokens(translator.network, items)).map(([tokens]) => -sum(tokens));
  const theirs = lines(`results/outputs/${system}/set-1.scores`).map(Number);
  const difference = Math.max(...ours.map((cost, i) => Math.abs(cost - theirs[i])));
  console.log(`${theirs.length} scores of ${system} differ by at most ${difference.toExponential(1)}`);
  expect(theirs).toHaveLength(180);
  expect(difference).toBeLessThan(1e-4);
});

test("from plain text, the imported model gives Sockeye's accuracy and greedy translations", () => {
  const { corpus, sets } = JSON.parse(readFileSync(join(exported, 'results/segue-study.json'), 'utf8'));
  const model = ['--model', join(exported, 'results/models/1-ctx'), '--device', 'wasm', '--threads', '1'];
  writeFileSync(join(folder, 'set.jsonl'), sets[0].items.map((item) => `${JSON.stringify(item)}\n`).join(''));
  const { correct, total } = segueJson(['contrastive', join(folder, 'set.jsonl'), ...model]);
  expect(Object.values(imported.systems[0].contrastive)[0]).toMatchObject({ correct, total });

  const input = corpus.documents
    .map(({ pairs }) => pairs.map(({ source }) => `${source}\n`).join(''))
    .join('\n');
  const ours = segue(['translate', ...model, '--beam', '1'], { input })
    .stdout.split('\n')
    .filter(Boolean);
  const theirs = readFileSync(imported.systems[0].output, 'utf8').split('\n').slice(0, -1);
  console.log(
    `${correct} of ${total} right in both; ${theirs.length} translations; BLEU ${imported.systems[0].bleu}`,
  );
  expect(ours).toEqual(theirs);
});
