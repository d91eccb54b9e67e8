/** How much likelier some sentences are to translate each other than to be unrelated, by length and shared words. */
import { sum } from '../../base/collections';
import type { Side } from '../../text/tokeniser';
import { countTerms, onBothSides, OTHER_SIDE, type Bag, type Sides } from './bags';
import { sizeOf, type Span } from './links';

/** The chance that a term which the word list covers is found in a true translation. */
const RECOGNISED = 0.8;
/** A term that the list cannot reach counts as reachable this many times. */
const UNLISTED = 0.2;
/** Added to a document's sentences, so that a match counts for something in a very short one. */
const UNSEEN_SENTENCES = 10;
/** The words of a sentence are not independent witnesses, so their evidence is discounted. */
const WORD_WEIGHT = 0.2;
/** The spread of the log of the length ratio: among unrelated sentences, and among long translations. */
const UNRELATED_SPREAD = 0.75;
const TRANSLATED_SPREAD = 0.12;
/** Short sentences vary more. */
const SHORT_VARIANCE = 1.2;
/** The share of translations so free that their length says nothing. */
const FREE_LENGTH = 0.004;

/** What the whole collection says about a pair of languages. */
export interface Background {
  /** For each term, the chance that a true translation shows it. */
  recognised: Sides<Map<string, number>>;
  /** Target letters for each source letter. */
  lengthRatio: number;
}

export function backgroundOf(bags: Sides<readonly Bag[]>, lengthRatio?: number): Background {
  const recognised = onBothSides((side) => {
    const reachable = countTerms(bags[OTHER_SIDE[side]].map((bag) => bag.translations));
    const counts = [...countTerms(bags[side].map((bag) => bag.terms))];
    return new Map(
      counts.map(([term, count]) => [
        term,
        RECOGNISED * Math.min(1, ((reachable.get(term) ?? 0) + UNLISTED) / count),
      ]),
    );
  });
  const mean = onBothSides((side) => sum(bags[side].map((bag) => bag.length)) / bags[side].length);
  return { recognised, lengthRatio: lengthRatio ?? mean.target / mean.source };
}

function normal(x: number, variance: number): number {
  return Math.exp((-x * x) / (2 * variance)) / Math.sqrt(variance);
}

function lengthEvidence(source: number, target: number, ratio: number): number {
  const deviation = Math.log((target + 1) / (source * ratio + 1));
  const variance = TRANSLATED_SPREAD ** 2 + SHORT_VARIANCE / ((source + target) / 2 + 1);
  const translated = normal(deviation, variance) / normal(deviation, UNRELATED_SPREAD ** 2 + variance);
  return Math.log(FREE_LENGTH + (1 - FREE_LENGTH) * translated);
}

/** A term's evidence when it is missing, and when it is found in one sentence or in two. */
interface Witness {
  term: string;
  missing: number;
  found: [number, number];
}

function witnessesOf(bags: Sides<readonly Bag[]>, side: Side, background: Background): Witness[][] {
  const others = bags[OTHER_SIDE[side]];
  const reachable = countTerms(others.map((bag) => bag.translations));
  return bags[side].map((bag) =>
    bag.terms.map((term) => {
      const recognised = background.recognised[side].get(term) ?? 0;
      // A term that runs through the document is found by chance too.
      const chance = (reachable.get(term) ?? 1) / (others.length + UNSEEN_SENTENCES);
      const found = (byChance: number): number => Math.log(1 - recognised + recognised / byChance);
      return {
        term,
        missing: Math.log(1 - recognised),
        found: [found(chance), found(1 - (1 - chance) ** 2)],
      };
    }),
  );
}

/** Gives the log likelihood ratio of a link within one pair of documents. A span has one or two sentences. */
export function linkEvidence(
  bags: Sides<readonly Bag[]>,
  background: Background,
): (spans: Sides<Span>) => number {
  const witnesses = onBothSides((side) => witnessesOf(bags, side, background));

  function wordEvidence(spans: Sides<Span>, side: Side): number {
    const other = spans[OTHER_SIDE[side]];
    const first = bags[OTHER_SIDE[side]][other.start].translations;
    const second = sizeOf(other) > 1 ? bags[OTHER_SIDE[side]][other.start + 1].translations : undefined;
    let total = 0;
    for (let sentence = spans[side].start; sentence < spans[side].end; sentence++)
      for (const { term, missing, found } of witnesses[side][sentence])
        total += first.has(term) || second?.has(term) ? found[second ? 1 : 0] : missing;
    return total;
  }

  const lengthOf = (side: Side, span: Span): number =>
    bags[side][span.start].length + (sizeOf(span) > 1 ? bags[side][span.start + 1].length : 0);

  return (spans) =>
    lengthEvidence(
      lengthOf('source', spans.source),
      lengthOf('target', spans.target),
      background.lengthRatio,
    ) +
    WORD_WEIGHT * (wordEvidence(spans, 'source') + wordEvidence(spans, 'target'));
}
