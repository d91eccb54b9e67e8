import { sum } from '../base/collections';

export type Scale = 'nominal' | 'ordinal' | 'interval';

/**
 * Krippendorff's alpha. `ratings` is [rater][unit], with null for a missing rating. The result is null where
 * alpha is undefined: no unit was rated twice, or every rating is the same.
 */
export function krippendorffAlpha(
  ratings: readonly (readonly (number | null)[])[],
  scale: Scale,
): number | null {
  const units = Array.from({ length: Math.max(0, ...ratings.map((rater) => rater.length)) }, (_, unit) =>
    ratings.map((rater) => rater[unit] ?? null).filter((rating) => rating !== null),
  ).filter((unit) => unit.length >= 2);

  const counts = new Map<number, number>();
  for (const rating of units.flat().sort((a, b) => a - b)) counts.set(rating, (counts.get(rating) ?? 0) + 1);

  // The ordinal distance is the interval distance between mid-ranks.
  const positions = new Map<number, number>();
  let total = 0;
  for (const [value, count] of counts) {
    positions.set(value, scale === 'ordinal' ? total + count / 2 : value);
    total += count;
  }
  const distance = (a: number, b: number): number =>
    scale === 'nominal' ? Number(a !== b) : ((positions.get(a) ?? 0) - (positions.get(b) ?? 0)) ** 2;

  const observed = sum(
    units.map((unit) => sum(unit.flatMap((a) => unit.map((b) => distance(a, b)))) / (unit.length - 1)),
  );
  let expected = 0;
  for (const [a, countA] of counts)
    for (const [b, countB] of counts) expected += countA * countB * distance(a, b);
  return expected > 0 ? 1 - ((total - 1) * observed) / expected : null;
}
