/** The paths of arrows between words, in the pixels of their frame. */

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Room for the arrow's head, between the path's end and the word. */
const HEAD = 10;
const GAP = 3;
const [LEAST_SAG, MOST_SAG] = [24, 44];

const middle = ({ left, right }: Box): number => (left + right) / 2;

/** Down to a word on a later line, or under the line to a word on the same one; there, longer arcs hang lower. */
export function arcPaths(starts: Box[], end: Box): string[] {
  const x2 = middle(end);
  const isAbove = ({ bottom }: Box): boolean => end.top - bottom > HEAD;
  const widest = Math.max(200, ...starts.map((start) => (isAbove(start) ? 0 : Math.abs(x2 - middle(start)))));
  return starts.map((start) => {
    const [x1, y1] = [middle(start), start.bottom + GAP];
    if (isAbove(start)) {
      const y2 = end.top - HEAD;
      const pull = Math.max(12, 0.75 * (y2 - y1));
      return `M${x1},${y1} C${x1},${y1 + pull} ${x2},${y2 - pull} ${x2},${y2}`;
    }
    const y = Math.max(y1, end.bottom) + LEAST_SAG + (MOST_SAG - LEAST_SAG) * ((x2 - x1) / widest) ** 2;
    return `M${x1},${y1} C${x1},${y} ${x2},${y} ${x2},${end.bottom + HEAD}`;
  });
}
