/** Room for text in a chart. It is estimated, since the command line draws charts too and has no fonts to measure. */
import { sum } from '../../base/collections';
import { oneLine } from '../../formats/table-export';
import { UNSPACED } from '../../text/length';

/** In ems, for a wide sans-serif face. The first pattern that matches a character counts. */
const WIDTHS: [RegExp, number][] = [
  [
    new RegExp(`[${UNSPACED}\\p{Script=Hangul}\\p{Emoji_Presentation}\u3000-\u303f\uff00-\uff60…]`, 'u'),
    1.02,
  ],
  [/[mwжшщюфым%]/iu, 0.86],
  [/[ijlftr .,:;'’()/|-]/u, 0.35],
  [/\p{Lu}/u, 0.7],
];
const USUAL_WIDTH = 0.61;

const emsOf = (character: string): number =>
  WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? USUAL_WIDTH;

/** In pixels. */
export const textWidth = (text: string, fontSize = 12): number => fontSize * sum([...text].map(emsOf));

/** One line that fits in `pixels`. It keeps both ends, since systems' names often differ only at one. */
export function shorten(text: string, pixels: number, fontSize = 12): string {
  const line = oneLine(text);
  if (textWidth(line, fontSize) <= pixels) return line;
  const characters = [...line];
  const keep = (count: number): string =>
    [...characters.slice(0, count >> 1), '…', ...characters.slice((count >> 1) - count)].join('');
  let count = 2;
  while (textWidth(keep(count + 1), fontSize) <= pixels) count++;
  return keep(count);
}
