// BLEU and chrF with a paired bootstrap of 1,000 resamples on the WMT22 systems: `segue score` against sacreBLEU.
// Each is timed as a whole process. SEGUE_DATA names the data folder, and SEGUE_PYTHON a Python that has sacreBLEU.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { peersPython } from '../scripts/peers-python.js';
import { ROOT } from '../scripts/run.js';

const ROUNDS = 3;
const TARGET = 2;
const folder = resolve(ROOT, process.env.SEGUE_DATA ?? '../shared/data', 'outputs/wmt22');
const python = peersPython();

const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
const json = (program, args) => JSON.parse(execFileSync(program, args, { cwd: folder, env, stdio: 'pipe' }));
const repeated = (flag, values) => values.flatMap((value) => [flag, value]);

/** Each gives a score and a p-value for every system and metric. */
const contestants = {
  sacreBLEU: (references, systems) =>
    json(python, [
      ...['-m', 'sacrebleu', ...references, '--input', ...systems],
      ...['--metrics', 'bleu', 'chrf', '--paired-bs', '--format', 'json'],
    ]).flatMap(({ BLEU, chrF2 }) => [BLEU, chrF2].flatMap((result) => [result.score, result.p_value ?? 0])),
  Segue: (references, systems) =>
    json(process.execPath, [
      ...[resolve(ROOT, 'dist-cli/segue.js'), 'score', '--metrics', 'bleu,chrf', '--json'],
      ...[...repeated('--ref', references), ...repeated('--hyp', systems)],
    ]).systems.flatMap(({ bleu, chrf }) => [bleu, chrf].flatMap((result) => [result.score, result.p ?? 0])),
};

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

console.log(`Median of ${ROUNDS} interleaved runs`);
for (const pair of ['en-de', 'zh-en']) {
  const [references, systems] = ['ref', 'hyp'].map((kind) =>
    readdirSync(folder).filter((name) => name.includes(`.${pair}.${kind}.`)),
  );
  const [theirs, ours] = Object.values(contestants).map((score) => ({ score, seconds: [], figures: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const entry of [theirs, ours]) {
      const start = performance.now();
      entry.figures = entry.score(references, systems);
      entry.seconds.push((performance.now() - start) / 1000);
    }
  }
  const ratio = median(theirs.seconds) / median(ours.seconds);
  const gap = Math.max(...theirs.figures.map((figure, at) => Math.abs(figure - ours.figures[at])));
  console.log(
    `${pair}, ${systems.length} systems, ${references.length} references: ` +
      `sacreBLEU ${median(theirs.seconds).toFixed(2)} s, Segue ${median(ours.seconds).toFixed(2)} s, ` +
      `${ratio.toFixed(1)}× (target ${TARGET}×); scores and p-values differ by at most ${gap.toExponential(0)}`,
  );
  if (!(ratio >= TARGET && gap < 1e-4)) process.exitCode = 1;
}
