/**
 * The guard of a search with running text. A released model learnt to stop after one sentence, so with a
 * translation forced before it, it ends at once or repeats itself. Yet it does use that context. So the sentence is
 * also run alone, fed the same tokens, and context may only choose among the words that are plausible there.
 */
import { range } from '../base/collections';

/** A word is plausible when, alone, it has this share of the best token's probability. */
const PLAUSIBLE_SHARE = 0.05;

/** In nats. Context stirs every probability a little, and only what it adds beyond this counts. */
const MARGIN = 0;

/** How many of each row's likeliest tokens are compared. */
export const GUARD_CHOICES = 16;

export const GUARD_SIGNATURE = `${PLAUSIBLE_SHARE}-${MARGIN}`;

/** The next tokens that a model likes best, best first. */
export interface Choices {
  tokens: ArrayLike<number>;
  logProbabilities: ArrayLike<number>;
}

export function guarded(
  inContext: Choices,
  alone: Choices,
  decidedAlone: (token: number) => boolean,
): Choices {
  const ranks = range(GUARD_CHOICES).slice(0, alone.tokens.length);
  const scores = Array.from(alone.logProbabilities);
  const words = ranks.filter(
    (rank) => scores[rank] >= scores[0] + Math.log(PLAUSIBLE_SHARE) && !decidedAlone(alone.tokens[rank]),
  );
  if (words.length < 2) return alone;
  const known = new Map(ranks.map((rank) => [inContext.tokens[rank], inContext.logProbabilities[rank]]));
  const floor = inContext.logProbabilities[ranks.length - 1];
  const gains = words.map((rank) => (known.get(alone.tokens[rank]) ?? floor) - scores[rank]);
  if (!words.some((rank) => known.has(alone.tokens[rank]))) return alone;
  const shrunk = gains.map(
    (gain) => Math.sign(gain - gains[0]) * Math.max(0, Math.abs(gain - gains[0]) - MARGIN),
  );
  const moved = words.map((rank, i) => scores[rank] + shrunk[i]);
  const excess = Math.max(...moved) - scores[words[0]];
  words.forEach((rank, i) => (scores[rank] = moved[i] - excess));
  const order = range(scores.length).sort((a, b) => scores[b] - scores[a]);
  return {
    tokens: order.map((rank) => alone.tokens[rank]),
    logProbabilities: order.map((rank) => scores[rank]),
  };
}
