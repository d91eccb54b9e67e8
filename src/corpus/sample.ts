/** A seeded sample of a contrastive set, in which each class keeps its share. */
import { range, sum } from '../base/collections';
import { Random } from '../base/random';
import type { ContrastiveItem } from './contrastive';

export const DEFAULT_SAMPLE_SEED = 1;

const classOf = ({ tags, classes, answer }: ContrastiveItem): string =>
  tags.class ?? classes?.[answer ?? -1] ?? '';

/** The indices of `count` items, in order; all of them, where there are no more. */
export function sampleIndices(items: readonly ContrastiveItem[], count: number, seed: number): number[] {
  if (count >= items.length) return range(items.length);
  const byClass = new Map<string, number[]>();
  items.forEach((item, index) => {
    const members = byClass.get(classOf(item)) ?? [];
    byClass.set(classOf(item), members);
    members.push(index);
  });
  const groups = [...byClass.values()];
  const exact = groups.map(({ length }) => (length * count) / items.length);
  const quotas = exact.map(Math.floor);
  // What rounding down leaves over goes to the largest remainders.
  const byRemainder = range(groups.length).sort((a, b) => (exact[b] % 1) - (exact[a] % 1));
  for (const group of byRemainder.slice(0, count - sum(quotas))) quotas[group] += 1;
  const random = new Random(seed);
  return groups
    .flatMap((members, group) => random.shuffle(members).slice(0, quotas[group]))
    .sort((a, b) => a - b);
}

/** The chosen items. A sample breaks blocks up, so it has no figure for whole blocks. */
export function sampledItems(
  items: readonly ContrastiveItem[],
  indices: readonly number[],
): ContrastiveItem[] {
  if (indices.length === items.length) return [...items];
  return indices.map((index) => {
    const { block: _block, ...tags } = items[index].tags;
    return { ...items[index], tags };
  });
}
