/**
 * A file as lines. Only a line feed ends a line: a lone CR, U+2028 or U+0085 is text, so lines never shift.
 * The exception is a file with several CRs and no line feed at all, as old Macs and their spreadsheets wrote.
 */
import { fileError, InputError } from '../base/errors';
import { plural } from '../base/wording';
import { decodeText } from './decode';
import type { InputFile } from './input-file';
import { LIMITS } from './limits';

function withoutReturns(line: string): string {
  let end = line.length;
  while (line.charCodeAt(end - 1) === 13) end--;
  return line.slice(0, end);
}

const endsLinesWithReturns = (text: string): boolean => !text.includes('\n') && /\r[^\r]+\r/.test(text);

/** Text that is already in memory, by the same rules as a file. */
export function splitLines(text: string): string[] {
  const lines = text.split(endsLinesWithReturns(text) ? '\r' : '\n');
  if (lines.at(-1) === '') lines.pop();
  return lines.map(withoutReturns);
}

/** The lines in batches, which is many times faster than awaiting each. */
export async function* streamLines(file: InputFile): AsyncGenerator<string[]> {
  let ending: string | undefined;
  let rest = '';
  let count = 0;
  for await (const piece of decodeText(file)) {
    rest += piece;
    if (piece.includes('\n')) ending ??= '\n';
    else if (rest.length > LIMITS.lineLength) ending ??= endsLinesWithReturns(rest) ? '\r' : '\n';
    if (!ending) continue;
    const lines = rest.split(ending);
    const long = lines.findIndex((line) => line.length > LIMITS.lineLength);
    if (long >= 0) {
      const cause = `it is longer than ${plural(LIMITS.lineLength, 'character')}, which is the limit.`;
      throw fileError(file.name, count + long + 1, cause);
    }
    rest = lines.pop() ?? '';
    count += lines.length;
    if (lines.length > 0) yield lines.map(withoutReturns);
  }
  if (rest !== '') yield ending ? [withoutReturns(rest)] : splitLines(rest);
}

/** Every line, blank ones too. The last needs no line end. */
export async function readLines(file: InputFile): Promise<string[]> {
  const batches: string[][] = [];
  for await (const batch of streamLines(file)) batches.push(batch);
  return batches.flat();
}

export async function countLines(file: InputFile): Promise<number> {
  let count = 0;
  for await (const batch of streamLines(file)) count += batch.length;
  return count;
}

/** Some programs end a line at any of these, which would shift every line after it. */
// eslint-disable-next-line no-control-regex -- Python's splitlines() breaks at \x1c to \x1e
const LINE_BREAK = /[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/g;

/** The text of a file for other programs, with exactly one line for each of these. */
export function joinLines(lines: readonly string[]): string {
  return lines.map((line) => `${line.replace(LINE_BREAK, ' ')}\n`).join('');
}

/** Up to the last line that is not blank. */
export function countFilledLines(lines: readonly string[]): number {
  return lines.findLastIndex((line) => line.trim() !== '') + 1;
}

export interface LineCount {
  name: string;
  lines: number;
}

export function unequalLengthsError(one: LineCount, other: LineCount): InputError {
  return new InputError(
    `${one.name} has ${plural(one.lines, 'line')}, but ${other.name} has ${plural(other.lines, 'line')}. ` +
      'They must match line for line.',
  );
}
