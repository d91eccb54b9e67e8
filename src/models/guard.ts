/**
 * The guard of a search with running text. A released model learnt to stop after one sentence, so with a
 * translation forced before it, it ends at once or repeats itself. Yet it does use that context. So the sentence is
 * also run alone, fed the same tokens. That run is what is searched, and context only reorders its plausible words.
 */
import { range } from '../base/collections';

/** A word is plausible when, alone, it has this share of the best token's probability. */
const PLAUSIBLE_SHARE = 0.1;

/** In nats. Context stirs every probability a little, so only what it does beyond this counts. */
const MARGIN = 0.5;

/** Makes up for the margin where context has a clear preference. */
const WEIGHT = 1.5;

/** How many of each run's likeliest tokens are compared. */
export const GUARD_CHOICES = 16;

export const GUARD_SIGNATURE = [PLAUSIBLE_SHARE, MARGIN, WEIGHT].join('-');

/** The next tokens that a model likes best, best first. */
export interface Choices {
  tokens: ArrayLike<number>;
  logProbabilities: ArrayLike<number>;
}

const beyondMargin = (nats: number): number => Math.sign(nats) * Math.max(0, Math.abs(nats) - MARGIN);

/** The lone run's choices as context reorders them. Tokens that are `decidedAlone` keep their scores. */
export function guarded(
  inContext: Choices,
  alone: Choices,
  decidedAlone: (token: number) => boolean,
): Choices {
  const ranks = range(Math.min(GUARD_CHOICES, alone.tokens.length));
  const scores = Array.from(alone.logProbabilities);
  const least = scores[0] + Math.log(PLAUSIBLE_SHARE);
  const words = ranks.filter((rank) => scores[rank] >= least && !decidedAlone(alone.tokens[rank]));
  if (words.length < 2) return alone;

  const liked = new Map(ranks.map((rank) => [inContext.tokens[rank], inContext.logProbabilities[rank]]));
  const atMost = inContext.logProbabilities[ranks.length - 1];
  const gain = (rank: number): number => (liked.get(alone.tokens[rank]) ?? atMost) - scores[rank];
  const moved = words.map((rank) => {
    const shift = WEIGHT * beyondMargin(gain(rank) - gain(words[0]));
    // A word that is not among the context's own choices can only fall.
    return scores[rank] + (liked.has(alone.tokens[rank]) ? shift : Math.min(0, shift));
  });
  // The winner takes the best word's score, so context never decides between a word and an ending.
  const excess = Math.max(...moved) - scores[words[0]];
  words.forEach((rank, i) => (scores[rank] = moved[i] - excess));

  const order = range(scores.length).sort((a, b) => scores[b] - scores[a]);
  return {
    tokens: order.map((rank) => alone.tokens[rank]),
    logProbabilities: order.map((rank) => scores[rank]),
  };
}
