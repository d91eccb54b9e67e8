/**
 * Matching in any order, after STACC and DOCAL (Etchegoyhen and Azpeitia, 2016): the Jaccard similarity between
 * one side's translations and the other side's terms, averaged over both directions, with rare terms weighted up.
 */
import { countTerms, onBothSides, OTHER_SIDE, type Bag, type Sides } from './bags';

export interface Match {
  source: number;
  target: number;
  score: number;
}

/** A term's weight, on each side. */
export type Weights = Sides<(term: string) => number>;

/** Each source keeps this many of its best targets, in case others take the first. */
const CANDIDATES = 8;

/** Inverse document frequency. A term that nothing on the other side could translate says little either way. */
export function weighTerms(bags: Sides<readonly Bag[]>): Weights {
  return onBothSides((side) => {
    const counts = countTerms(bags[side].map((bag) => bag.terms));
    const reachable = countTerms(bags[OTHER_SIDE[side]].map((bag) => bag.translations));
    return (term) =>
      Math.log(1 + bags[side].length / (counts.get(term) ?? 1)) * (reachable.has(term) ? 1 : 0.25);
  });
}

/** Gives a function from a set to its similarity with each of `sets`, through an inverted index. */
function jaccardWith(
  sets: readonly Iterable<string>[],
  weigh: (term: string) => number,
): (set: Iterable<string>) => Float64Array {
  const holders = new Map<string, number[]>();
  const totals = new Float64Array(sets.length);
  sets.forEach((set, index) => {
    for (const term of set) {
      totals[index] += weigh(term);
      if (!holders.get(term)?.push(index)) holders.set(term, [index]);
    }
  });
  return (set) => {
    const shared = new Float64Array(sets.length);
    let total = 0;
    for (const term of set) {
      const weight = weigh(term);
      total += weight;
      for (const index of holders.get(term) ?? []) shared[index] += weight;
    }
    return shared.map((weight, index) => weight && weight / (total + totals[index] - weight));
  };
}

/** Matches one to one, best first. `adjust` can bring in other evidence. */
export function matchBySimilarity(
  bags: Sides<readonly Bag[]>,
  weights: Weights,
  threshold: number,
  adjust = (similarity: number, _source: number, _target: number): number => similarity,
): Match[] {
  const forward = jaccardWith(
    bags.target.map((bag) => bag.terms),
    weights.target,
  );
  const backward = jaccardWith(
    bags.target.map((bag) => bag.translations),
    weights.source,
  );
  const candidates = bags.source.flatMap((bag, source) => {
    const [there, back] = [forward(bag.translations), backward(bag.terms)];
    const passing: Match[] = [];
    for (let target = 0; target < there.length; target++) {
      const score = adjust((there[target] + back[target]) / 2, source, target);
      if (score > 0 && score >= threshold) passing.push({ source, target, score });
    }
    return passing.sort((a, b) => b.score - a.score).slice(0, CANDIDATES);
  });

  const taken = onBothSides(() => new Set<number>());
  const matches: Match[] = [];
  for (const match of candidates.sort((a, b) => b.score - a.score)) {
    if (taken.source.has(match.source) || taken.target.has(match.target)) continue;
    taken.source.add(match.source);
    taken.target.add(match.target);
    matches.push(match);
  }
  return matches.sort((a, b) => a.source - b.source);
}
