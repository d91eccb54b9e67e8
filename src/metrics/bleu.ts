/** BLEU (Papineni et al. 2002). A row is [hypothesis length, reference length, matches 1..4, totals 1..4]. */
import { ngramCount, NgramTable, wordNumberer } from './ngrams';
import type { Metric } from './statistics';
import { bleuTokens, type BleuTokeniser } from './tokenisers';

const ORDER = 4;
const MATCHES = 2;
const TOTALS = MATCHES + ORDER;

export interface BleuOptions {
  tokeniser?: BleuTokeniser;
  lowercase?: boolean;
  /** Averages only over the orders that have n-grams: the usual choice for a single sentence. */
  effectiveOrder?: boolean;
  smoothing?: 'exp' | 'none';
}

export interface BleuDetails {
  score: number;
  /** In percent, for orders 1 to 4. */
  precisions: number[];
  brevityPenalty: number;
  hypothesisLength: number;
  referenceLength: number;
}

export function bleuDetails(sums: Float64Array, options: BleuOptions = {}): BleuDetails {
  const [hypothesisLength, referenceLength] = sums;
  const brevityPenalty =
    hypothesisLength < referenceLength ? Math.exp(1 - referenceLength / hypothesisLength) : 1;
  const precisions = [0, 0, 0, 0];
  let orders = 0;
  // Without a matching word there is no longer match either, and smoothing does not apply.
  for (let halving = 1; sums[MATCHES] > 0 && orders < ORDER && sums[TOTALS + orders] > 0; orders++) {
    const total = sums[TOTALS + orders];
    if (sums[MATCHES + orders] > 0) precisions[orders] = (100 * sums[MATCHES + orders]) / total;
    else if (options.smoothing !== 'none') precisions[orders] = 100 / ((halving *= 2) * total);
  }
  const used = options.effectiveOrder && orders > 0 ? orders : ORDER;
  let logSum = 0;
  for (let n = 0; n < used; n++) logSum += Math.log(precisions[n]);
  const score = brevityPenalty * Math.exp(logSum / used);
  return { score, precisions, brevityPenalty, hypothesisLength, referenceLength };
}

/** What sacreBLEU prints after the score. */
export function describeBleu(sums: Float64Array, options?: BleuOptions): string {
  const { precisions, brevityPenalty, hypothesisLength, referenceLength } = bleuDetails(sums, options);
  const ratio = referenceLength > 0 ? hypothesisLength / referenceLength : 0;
  return (
    `${precisions.map((precision) => fixed(precision, 1)).join('/')} (BP = ${fixed(brevityPenalty, 3)} ` +
    `ratio = ${fixed(ratio, 3)} hyp_len = ${hypothesisLength} ref_len = ${referenceLength})`
  );
}

/** `toFixed`, but an exact half goes to the even digit, as in Python: 6.25 prints as 6.2. */
export function fixed(value: number, digits: number): string {
  const exact = value.toFixed(digits + 30);
  const halfAfterEven = /[02468]\.?50{29}$/.test(exact);
  return halfAfterEven ? exact.slice(0, -30).replace(/\.$/, '') : value.toFixed(digits);
}

/** True when there are outputs but none has four tokens, which makes BLEU 0 however good they are. */
export function lacksFourGrams(sums: Float64Array): boolean {
  return sums[0] > 0 && sums[TOTALS + ORDER - 1] === 0;
}

export const NO_FOUR_GRAMS =
  'BLEU is 0 because every output has under four tokens, so there is no 4-gram to match, however good the ' +
  'outputs are. Use chrF instead.';

/** The shorter one wins a tie. */
function closestLength(lengths: number[], target: number): number {
  return lengths.reduce((best, length) => {
    const nearer = Math.abs(best - target) - Math.abs(length - target);
    return nearer > 0 || (nearer === 0 && length < best) ? length : best;
  });
}

export function bleu(options: BleuOptions = {}): Metric {
  const { tokeniser = '13a', lowercase = false, effectiveOrder = false, smoothing = 'exp' } = options;
  const table = new NgramTable(ORDER);
  return {
    name: 'BLEU',
    higherIsBetter: true,
    settings: `case:${lowercase ? 'lc' : 'mixed'}|eff:${effectiveOrder ? 'yes' : 'no'}|tok:${tokeniser}|smooth:${smoothing}`,
    width: TOTALS + ORDER,
    against(references) {
      const number = wordNumberer();
      const read = (line: string): number[] => number(bleuTokens(line, tokeniser, lowercase));
      const sequences = references.map(read);
      const lengths = sequences.map((sequence) => sequence.length);
      table.load(sequences);
      return (hypothesis, row) => {
        const tokens = read(hypothesis);
        row[0] = tokens.length;
        row[1] = closestLength(lengths, tokens.length);
        row.set(table.matches(tokens), MATCHES);
        for (let n = 0; n < ORDER; n++) row[TOTALS + n] = ngramCount(tokens.length, n + 1);
      };
    },
    score: (sums) => bleuDetails(sums, options).score,
  };
}
