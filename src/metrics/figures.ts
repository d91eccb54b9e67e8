import { wilson } from './inference';

/** A measured value with its 95% interval, and the number of sentences or items behind it. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  count: number;
}

/** `hits` out of `count`; the value and its Wilson interval run from 0 to 1. */
export interface Share extends Estimate {
  hits: number;
}

export function shareOf(hits: number, count: number): Share {
  return { hits, count, value: count > 0 ? hits / count : 0, ...wilson(hits, count) };
}

/** Indices by key, in order of first appearance. An index whose key is undefined is left out. */
export function groupIndices<Key>(
  indices: Iterable<number>,
  keyOf: (index: number) => Key | undefined,
): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (const index of indices) {
    const key = keyOf(index);
    if (key === undefined) continue;
    const group = groups.get(key);
    if (group) group.push(index);
    else groups.set(key, [index]);
  }
  return groups;
}

export function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
