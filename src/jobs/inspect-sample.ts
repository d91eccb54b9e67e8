/** Samples of test data that are the same every time. */
import { range } from '../base/collections';
import type { ContrastiveItem } from '../corpus/contrastive';

/** At most `limit` of the values, spread evenly over them. */
export function spread<T>(values: readonly T[], limit: number): T[] {
  const count = Math.min(values.length, limit);
  return range(count).map((i) => values[Math.floor((i * values.length) / count)]);
}

/** About `limit` items. Mirrored twins stay together, so a model that sees no cue still scores exactly chance. */
export function sampleItems(items: readonly ContrastiveItem[], limit: number): ContrastiveItem[] {
  const groups: ContrastiveItem[][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group?.[0].source === item.source && group.length < item.candidates.length) group.push(item);
    else groups.push([item]);
  }
  return spread(groups, Math.ceil((limit * groups.length) / Math.max(1, items.length))).flat();
}
