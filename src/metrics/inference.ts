/** Intervals and tests for counts, and the correction for making several tests. */

/** The two-sided quantiles of the normal distribution. */
const Z = { 0.9: 1.6448536269514722, 0.95: 1.959963984540054, 0.99: 2.5758293035489004 };

export const SIGNIFICANCE_LEVEL = 0.05;

/** Wilson's score interval for a share, without continuity correction. */
export function wilson(
  successes: number,
  total: number,
  confidence: keyof typeof Z = 0.95,
): { low: number; high: number } {
  if (total === 0) return { low: 0, high: 1 };
  const z = Z[confidence];
  const centre = (successes + (z * z) / 2) / (total + z * z);
  const half = (z * Math.sqrt((successes * (total - successes)) / total + (z * z) / 4)) / (total + z * z);
  return { low: successes === 0 ? 0 : centre - half, high: successes === total ? 1 : centre + half };
}

/** The two-sided 95% quantiles of Student's t, from 1 degree of freedom. */
const T = [12.706, 4.303, 3.182, 2.776];

/** Beyond the table, the Cornish-Fisher expansion is within 0.005. */
export function studentT(degrees: number): number {
  const z = Z[0.95];
  const terms = [
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return T.at(degrees - 1) ?? terms.reduce((t, term, at) => t + term / degrees ** (at + 1), z);
}

/** McNemar's exact two-sided test, from the items that only one of two systems gets right. */
export function mcnemar(onlyFirst: number, onlySecond: number): number {
  const total = onlyFirst + onlySecond;
  const fewer = Math.min(onlyFirst, onlySecond);
  // The tail's largest term is found in log space, and the others as ratios to it.
  let logLargest = -total * Math.LN2;
  for (let k = 1; k <= fewer; k++) logLargest += Math.log((total - k + 1) / k);
  let ratios = 0;
  for (let k = fewer, ratio = 1; k >= 0; ratio *= k / (total - k + 1), k--) ratios += ratio;
  return Math.min(1, 2 * Math.exp(logLargest) * ratios);
}

/** Holm's step-down adjustment; the result is in the order given. */
function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  const ascending = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  let floor = 0;
  ascending.forEach((index, rank) => {
    floor = Math.max(floor, Math.min(1, (pValues.length - rank) * pValues[index]));
    adjusted[index] = floor;
  });
  return adjusted;
}

/** A system against the baseline. */
export interface Comparison {
  /** The system's figure less the baseline's. */
  difference: number;
  p: number;
  /** After Holm's correction across the systems compared. */
  adjustedP: number;
  /** The same outputs as the baseline: never significant, and `p` is 1. */
  identical: boolean;
  significant: boolean;
}

/** Completes the tests of several systems against one baseline. A copy of the baseline is not a further test. */
export function correctAcrossSystems(
  tests: readonly Pick<Comparison, 'difference' | 'p' | 'identical'>[],
): Comparison[] {
  const adjusted = holm(tests.filter((test) => !test.identical).map((test) => test.p));
  let next = 0;
  return tests.map((test) => {
    if (test.identical) return { ...test, p: 1, adjustedP: 1, significant: false };
    const adjustedP = adjusted[next++];
    return { ...test, adjustedP, significant: adjustedP < SIGNIFICANCE_LEVEL };
  });
}
