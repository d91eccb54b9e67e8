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
const DEEPEST_SAG = 44;

/** Down to a word on a later line; under the line to a word on the same one. `shift` parts arrows that share an end. */
export function arcPath(from: Box, to: Box, shift = 0): string {
  const [x1, x2] = [(from.left + from.right) / 2, (to.left + to.right) / 2 + shift];
  const y1 = from.bottom + GAP;
  if (to.top - from.bottom > HEAD) {
    const y2 = to.top - HEAD;
    const pull = Math.max(12, 0.75 * (y2 - y1));
    return `M${x1},${y1} C${x1},${y1 + pull} ${x2},${y2 - pull} ${x2},${y2}`;
  }
  const y2 = to.bottom + HEAD;
  const y = Math.max(y1, y2 - HEAD) + Math.min(DEEPEST_SAG, 26 + Math.abs(x2 - x1) / 14);
  return `M${x1},${y1} C${x1},${y} ${x2},${y} ${x2},${y2}`;
}
