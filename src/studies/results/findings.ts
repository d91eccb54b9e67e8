/** Puts a paper's claims to a run. The verdict follows from the figures alone, by one rule for all. */
import { plural } from '../../base/wording';
import { formatSpread, measured, spreadOf, type Measure } from './measures';
import type { Finding, Spread, StudyData } from './types';

/** `above`: better by the measure's margin. `not-below`: no worse by that margin. */
type Relation = 'above' | 'not-below';

export interface Side {
  name: string;
  spread: Spread | undefined;
}

/** Seeds are paired: each is a run of the whole study. Gives nothing where a side was not measured. */
export function compareSides(
  claim: string,
  { label, margin, digits }: Pick<Measure, 'label' | 'margin' | 'digits'>,
  [first, relation, second]: [Side, Relation, Side],
): Finding[] {
  const [a, b] = [first.spread, second.spread];
  if (!a || !b) return [];
  const differences = a.values.map((value, seed) => value - b.values[seed]);
  const holding = differences.filter((gap) => (relation === 'above' ? gap >= margin : gap > -margin)).length;
  const seeds = differences.length;
  const rule = relation === 'above' ? `ahead by ${margin} or more` : `not behind by ${margin} or more`;
  const evidence =
    `${label}: ${first.name} ${formatSpread(a, digits)}, ${second.name} ${formatSpread(b, digits)}. ` +
    `The first is ${rule} in ${holding} of ${plural(seeds, 'seed')}.`;
  return [
    { claim, verdict: holding === seeds ? 'appears' : holding > 0 ? 'some-seeds' : 'absent', evidence },
  ];
}

export function compare(
  data: StudyData,
  claim: string,
  measure: Measure | undefined,
  [first, relation, second]: [string, Relation, string],
): Finding[] {
  if (!measure) return [];
  const side = (name: string): Side => ({ name, spread: measured(data, name, measure) });
  return compareSides(claim, measure, [side(first), relation, side(second)]);
}

/** For each seed, the mean of several systems. */
export function meanSide(data: StudyData, name: string, systems: string[], measure: Measure): Side {
  const spreads = systems.flatMap((system) => measured(data, system, measure) ?? []);
  const means = data.reports.map((_, seed) => spreadOf(spreads.map(({ values }) => values[seed])).mean);
  return { name, spread: spreads.length > 0 ? spreadOf(means) : undefined };
}

export const VERDICTS: Record<Finding['verdict'], string> = {
  appears: 'Appears',
  'some-seeds': 'Some seeds',
  absent: 'Does not appear',
};

export const FINDINGS_RULE =
  'A finding appears when it holds in every seed. That is a check of consistency, not a significance test.';
