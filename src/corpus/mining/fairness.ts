/** Whether a contrastive set can be passed without reading its context. */
import type { ContrastiveItem } from '../contrastive';
import { balanceOf } from './mine';

/** How far above an even share the commonest class may be. */
const TOLERATED_SKEW = 0.1;
const SOLVED = 0.9;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function imbalanceWarning(items: readonly ContrastiveItem[]): string | undefined {
  const counts = balanceOf(items, 'class').sort(([, a], [, b]) => b - a);
  if (counts.length === 0) return undefined;
  const [[commonest, count]] = counts;
  const share = count / items.length;
  if (share <= 1 / Math.max(counts.length, items[0].candidates.length) + TOLERATED_SKEW) return undefined;
  return `Always answering “${commonest}” would score ${percent(share)}, with no context at all.`;
}

/** From a model's accuracy with no context: its value, the low end of its interval, and what a guess scores. */
export function solvedWarning(accuracy: {
  value: number;
  low: number;
  chance: number | null;
}): string | undefined {
  const { value, low, chance } = accuracy;
  if (chance === null || low <= chance) return undefined;
  const scores = `it scores ${percent(value)}, where a guess scores ${percent(chance)}`;
  return value >= SOLVED
    ? `Without context the model already solves this set: ${scores}. The set cannot show what context adds.`
    : `Without context the model beats chance: ${scores}. Some sentences give their answer away, or some wrong candidates are ungrammatical.`;
}
