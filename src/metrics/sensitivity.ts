/** How much a system's behaviour depends on context, whether or not that helps. */
import { shareOf, type Estimate, type Share } from './figures';
import { bootstrap, summarise, type Resampling } from './resampling';
import { Statistics } from './statistics';

/** The share of translations that change at all when context is used (Table 9 of "Baseline revisited"). */
export function changedShare(withContext: readonly string[], withoutContext: readonly string[]): Share {
  return shareOf(
    withContext.filter((line, index) => line !== withoutContext[index]).length,
    withContext.length,
  );
}

/** For each reference: its log-probability in nats with context and without, and its length in tokens. */
export interface ReferenceScores {
  withContext: readonly number[];
  withoutContext: readonly number[];
  tokens: readonly number[];
}

/**
 * Conditional cross-mutual information (Fernandes et al. 2021): the mean over sentences of what context adds to
 * the reference's log-probability. `units` are the groups of sentences that the bootstrap draws.
 */
export function cxmi(
  { withContext, withoutContext, tokens }: ReferenceScores,
  units?: readonly (readonly number[])[],
  resampling?: Resampling,
): { perToken: Estimate; perSentence: Estimate } {
  const rows = new Statistics(tokens.length, 3);
  tokens.forEach((length, index) => {
    const gain = withContext[index] - withoutContext[index];
    rows.row(index).set([gain / Math.max(1, length), gain, 1]);
  });
  const statistics = units ? rows.merge(units) : rows;
  const samples = [0, 1].map((column) => ({
    statistics,
    score: (sums: Float64Array) => sums[column] / sums[2],
  }));
  const [perToken, perSentence] = bootstrap(samples, resampling).map((scores, column): Estimate => {
    const { low, high } = summarise(scores);
    return { value: samples[column].score(statistics.sum()), low, high, count: tokens.length };
  });
  return { perToken, perSentence };
}
