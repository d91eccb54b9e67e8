/** Live and automatic captions roll: each cue shows the end of the one before again, and adds to it. */
import type { Span } from '../corpus/align/links';

export interface Cue {
  time: Span;
  lines: string[];
}

/** No screen rolls more lines than this. */
const MAX_LINES = 8;

const spaced = (line: string): string => line.replace(/\s/g, ' ');

/** How many of a cue's first lines are the last of the cue before. The last of those may have grown. */
function carriedLines(before: readonly string[], lines: readonly string[]): number {
  for (let count = Math.min(before.length, lines.length, MAX_LINES); count > 0; count--) {
    const isCarried = (line: string, at: number): boolean =>
      at === count - 1 ? spaced(lines[at]).startsWith(spaced(line)) : spaced(lines[at]) === spaced(line);
    if (before.slice(-count).every(isCarried)) return count;
  }
  return 0;
}

/** Each line once, at the time when it was new. In a file that does not roll, a repeated line was said again. */
export function unrolled(cues: Cue[]): Cue[] {
  const carried = cues.map(({ lines }, at) => (at > 0 ? carriedLines(cues[at - 1].lines, lines) : 0));
  const carrying = cues.filter((_, at) => carried[at] > 0);
  const grows = cues.some(({ lines }, at) => carried[at] > 0 && String(lines) !== String(cues[at - 1].lines));
  if (!grows || carrying.length < Math.max(2, cues.length / 2)) return cues;

  const fresh: Cue[] = [];
  cues.forEach(({ time, lines }, at) => {
    const count = carried[at];
    const last = fresh[fresh.length - 1];
    if (count > 0 && lines[count - 1].length > last.lines[last.lines.length - 1].length) {
      last.lines[last.lines.length - 1] = lines[count - 1];
      last.time.end = time.end;
    }
    if (count < lines.length) fresh.push({ time: { ...time }, lines: lines.slice(count) });
  });
  return fresh;
}
