/** The states that in-order alignment searches. State (i, j) has used i source and j target sentences. */
import { range } from '../../base/collections';
import type { Sides } from './bags';

/** How far the search strays from the line through the anchors: at an anchor, and at most, far from any. */
const MIN_REACH = 12;
const MAX_REACH = 100;

/** The longest chain of anchors that rises on both sides. They come in source order. */
function longestChain(anchors: readonly Sides<number>[]): Sides<number>[] {
  const tails: number[] = [];
  const previous = anchors.map(({ target }, index) => {
    const length = tails.findLastIndex((tail) => anchors[tail].target < target) + 1;
    tails[length] = index;
    return tails[length - 1] ?? -1;
  });
  const chain: Sides<number>[] = [];
  for (let index = tails.at(-1) ?? -1; index >= 0; index = previous[index]) chain.push(anchors[index]);
  return chain.reverse();
}

export class Band {
  /** For each i: its first and last j, and the number of its first cell. */
  readonly rows: { first: number; last: number; cell: number }[] = [];
  readonly cells: number = 0;

  /** `anchors` are sentences that probably match. A wrong one seldom fits the chain of the others. */
  constructor(sizes: Sides<number>, anchors: readonly Sides<number>[]) {
    const points = [{ source: 0, target: 0 }, ...longestChain(anchors), sizes];
    const line = points.slice(1).flatMap((to, index) => {
      const from = points[index];
      const rows = to.source - from.source;
      return range(rows).map((row) => ({
        centre: Math.round(from.target + ((to.target - from.target) * row) / rows),
        reach: Math.min(MAX_REACH, MIN_REACH + Math.min(row, rows - row)),
      }));
    });
    line.push({ centre: sizes.target, reach: MIN_REACH });

    for (const [i, { reach }] of line.entries()) {
      // Looking along the line as well as across it covers a jump, where the source lacks a passage.
      const first = Math.max(0, (line[i - MIN_REACH]?.centre ?? 0) - reach);
      const last = Math.min(sizes.target, (line[i + MIN_REACH]?.centre ?? sizes.target) + reach);
      this.rows.push({ first, last, cell: this.cells });
      this.cells += last - first + 1;
    }
  }

  /** -1 outside the band. */
  cellOf(i: number, j: number): number {
    const row = this.rows[i];
    return i >= 0 && j >= row.first && j <= row.last ? row.cell + j - row.first : -1;
  }
}
