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

const env = { ...process.env, PYTHONUTF8: '1', OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
const run = (program, args) => String(execFileSync(program, args, { cwd: folder, env, stdio: 'pipe' }));
const repeated = (flag, values) => values.flatMap((value) => [flag, value]);

/** Each gives every system's BLEU and chrF, and then their p-values. */
const contestants = {
  sacreBLEU(references, systems) {
    // As text, since its JSON output fails on the bootstrap's float32 values.
    const table = run(python, [
      ...['-m', 'sacrebleu', ...references, '--input', ...systems],
      ...['--metrics', 'bleu', 'chrf', '--paired-bs', '--format', 'text', '--width', '4', '--no-color'],
    ]);
    return [...table.match(/\d+\.\d{4}(?= \()/g), ...table.match(/(?<=p = )\d\.\d{4}/g)].map(Number);
  },
  Segue(references, systems) {
    const output = run(process.execPath, [
      ...[resolve(ROOT, 'dist-cli/segue.js'), 'score', '--metrics', 'bleu,chrf', '--json'],
      ...[...repeated('--ref', references), ...repeated('--hyp', systems)],
    ]);
    const results = JSON.parse(output).systems.flatMap(({ bleu, chrf }) => [bleu, chrf]);
    return [...results.map(({ score }) => score), ...results.flatMap(({ p }) => p ?? [])];
  },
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
  const gap = Math.max(...ours.figures.map((figure, at) => Math.abs(figure - theirs.figures[at])));
  console.log(
    `${pair}, ${systems.length} systems, ${references.length} references: ` +
      `sacreBLEU ${median(theirs.seconds).toFixed(2)} s, Segue ${median(ours.seconds).toFixed(2)} s, ` +
      `${ratio.toFixed(1)}× (target ${TARGET}×); scores and p-values differ by at most ${gap.toExponential(0)}`,
  );
  if (!(ratio >= TARGET && gap < 1e-4)) process.exitCode = 1;
}
