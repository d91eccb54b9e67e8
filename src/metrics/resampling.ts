/** The paired bootstrap (Koehn 2004) and approximate randomisation (Riezler and Maxwell 2005), as in sacreBLEU. */
import { sum } from '../base/collections';
import { Pcg64 } from './pcg64';
import type { Statistics } from './statistics';

export const DEFAULT_SEED = 12_345;
export const BOOTSTRAP_RESAMPLES = 1_000;
export const RANDOMISATION_TRIALS = 10_000;

/** One system under one metric. A row of `statistics` is what is resampled: a sentence or a document. */
export interface Sample {
  statistics: Statistics;
  score: (sums: Float64Array) => number;
}

export interface Resampling {
  count?: number;
  seed?: number;
}

const observed = (sample: Sample): number => sample.score(sample.statistics.sum());

/** Each sample's score on each resample. All get the same draws, which is what makes the tests paired. */
export function bootstrap(
  samples: readonly Sample[],
  { count = BOOTSTRAP_RESAMPLES, seed = DEFAULT_SEED }: Resampling = {},
): Float64Array[] {
  const rows = samples[0]?.statistics.rows ?? 0;
  const random = new Pcg64(seed);
  const scores = samples.map(() => new Float64Array(count));
  const sums = samples.map(({ statistics }) => new Float64Array(statistics.width));
  const weights = new Int32Array(rows);
  const drawn = new Int32Array(rows);
  for (let resample = 0; resample < count; resample++) {
    weights.fill(0);
    for (let draw = 0; draw < rows; draw++) weights[random.below(rows)]++;
    let distinct = 0;
    for (let row = 0; row < rows; row++) if (weights[row] > 0) drawn[distinct++] = row;
    samples.forEach((sample, index) => {
      const total = sums[index].fill(0);
      for (let at = 0; at < distinct; at++) sample.statistics.addRow(drawn[at], weights[drawn[at]], total);
      scores[index][resample] = sample.score(total);
    });
  }
  return scores;
}

/** The mean of resampled scores, and the range that holds their middle 95%. */
export function summarise(scores: Float64Array): { mean: number; low: number; high: number } {
  const sorted = scores.toSorted();
  const tail = Math.floor(scores.length / 40);
  return { mean: sum(scores) / scores.length, low: sorted[tail], high: sorted[scores.length - 1 - tail] };
}

/** `difference` is between the two systems on the whole set; the scores are from one call of `bootstrap`. */
export function bootstrapP(difference: number, baseline: Float64Array, system: Float64Array): number {
  const gaps = system.map((score, resample) => Math.abs(score - baseline[resample]));
  const mean = sum(gaps) / gaps.length;
  return (1 + gaps.filter((gap) => gap - mean > Math.abs(difference)).length) / (gaps.length + 1);
}

/** Flags the rows in which two systems' statistics differ. */
function differingRows(a: Statistics, b: Statistics): Uint8Array {
  const differs = new Uint8Array(a.rows);
  a.values.forEach((value, at) => {
    if (value !== b.values[at]) differs[Math.floor(at / a.width)] = 1;
  });
  return differs;
}

export function randomisationP(
  baseline: Sample,
  system: Sample,
  { count = RANDOMISATION_TRIALS, seed = DEFAULT_SEED }: Resampling = {},
): number {
  const random = new Pcg64(seed);
  const difference = Math.abs(observed(system) - observed(baseline));
  const differs = differingRows(baseline.statistics, system.statistics);
  const [baselineSums, systemSums] = [baseline.statistics.sum(), system.statistics.sum()];
  const gaps = system.statistics.merge(Array.from(differs, (_, row) => [row]));
  gaps.values.forEach((value, at) => (gaps.values[at] = value - baseline.statistics.values[at]));
  const swapped = new Float64Array(gaps.width);
  let larger = 0;
  for (let trial = 0; trial < count; trial++) {
    swapped.fill(0);
    for (let row = 0; row < gaps.rows; row++) if (random.coin() && differs[row]) gaps.addRow(row, 1, swapped);
    const a = system.score(systemSums.map((value, column) => value - swapped[column]));
    const b = system.score(baselineSums.map((value, column) => value + swapped[column]));
    if (Math.abs(a - b) > difference) larger++;
  }
  return (1 + larger) / (count + 1);
}

/**
 * The lowest p that the evidence allows. If two systems differ in k rows, 2 of the 2^k ways to swap them give the
 * observed difference itself. Both tests above count only larger differences, so without this floor they call
 * identical systems, and those that differ in one sentence, highly significant.
 */
export function lowestP(baseline: Statistics, system: Statistics): number {
  return Math.min(1, 2 ** (1 - sum(differingRows(baseline, system))));
}
