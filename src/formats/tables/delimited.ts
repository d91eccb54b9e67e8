/**
 * TSV and CSV. Parsers of CSV let a stray quote swallow the lines after it, and sentences are full of stray
 * quotes. Here a TSV's quotes are text unless the file is plainly quoted throughout, and a quote that does not
 * close properly is refused with its line.
 */
import { fileError } from '../../base/errors';
import type { InputFile } from '../input-file';
import { LIMITS } from '../limits';
import { streamLines } from '../lines';
import type { Row } from './table';

export interface Dialect {
  delimiter: string;
  isQuoted: boolean;
}

/** The index of the quote that closes the cell opened at `start`, or -1. */
function closingQuote(text: string, start: number): number {
  let at = text.indexOf('"', start + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

/** `open`: a quoted cell goes on in the next line. `stray`: some quote was no quoting, and is kept as text. */
export function splitQuoted(
  text: string,
  delimiter: string,
): { cells: string[]; state: 'clean' | 'stray' | 'open' } {
  if (!text.includes('"')) return { cells: text.split(delimiter), state: 'clean' };
  const cells: string[] = [];
  let state: 'clean' | 'stray' = 'clean';
  for (let start = 0; start <= text.length;) {
    let end = text.indexOf(delimiter, start);
    if (end < 0) end = text.length;
    let cell = text.slice(start, end);
    if (cell.includes('"')) {
      const opening = start + (cell.startsWith(' "') && delimiter !== '\t' ? 1 : 0);
      const closing = text[opening] === '"' ? closingQuote(text, opening) : undefined;
      if (closing === -1) return { cells, state: 'open' };
      const after =
        closing &&
        start +
          text.slice(start, closing + 1).length +
          (/^ */.exec(text.slice(closing + 1, closing + 9))?.[0].length ?? 0);
      if (after && (after === text.length || text.startsWith(delimiter, after))) {
        cell = text.slice(opening + 1, closing).replaceAll('""', '"');
        end = after;
      } else state = 'stray';
    }
    cells.push(cell);
    start = end + delimiter.length;
  }
  return { cells, state };
}

/** A spreadsheet quotes every cell that has a quote, and doubles that quote; a plain TSV does neither. */
function isQuotedThroughout(lines: readonly string[], delimiter: string): boolean {
  const cells = lines.flatMap((line) => line.split(delimiter)).filter((cell) => cell !== '');
  if (cells.length > 0 && cells.every((cell) => /^".*"$|^[\d.]+$/s.test(cell))) return true;
  let hasEvidence = false;
  let open = '';
  for (const line of lines) {
    if (
      open !== '' &&
      line.split(delimiter).length >= lines[0].split(delimiter).length &&
      open.includes(delimiter)
    )
      return false;
    const { cells, state } = splitQuoted(open + line, delimiter);
    if (state === 'stray') return false;
    if (state === 'clean') hasEvidence ||= open !== '' || cells.some((cell) => cell.includes('"'));
    open = state === 'open' ? `${open}${line}\n` : '';
  }
  return hasEvidence && open === '';
}

export function dialectOf(head: readonly string[], delimiter: string): Dialect {
  return { delimiter, isQuoted: /^[,;]$/.test(delimiter) || isQuotedThroughout(head, delimiter) };
}

/** The commonest number of cells in a line, and the share of lines that have it. */
export function regularity(lines: readonly string[], delimiter: string): { width: number; share: number } {
  const counts = new Map<number, number>();
  for (const line of lines) {
    const width = (/^[,;]$/.test(delimiter) ? splitQuoted(line, delimiter).cells : line.split(delimiter))
      .length;
    counts.set(width, (counts.get(width) ?? 0) + 1);
  }
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [1, 0];
  return { width, share: count / Math.max(1, lines.length) };
}

export async function* delimitedRows(
  file: InputFile,
  { delimiter, isQuoted }: Dialect,
): AsyncGenerator<Row[]> {
  let line = 0;
  let open: { text: string; line: number } | undefined;
  const unclosed = (start: number): Error =>
    fileError(
      file.name,
      start,
      'a cell opens a quote that is never properly closed. Double each quote inside a quoted cell.',
    );

  for await (const texts of streamLines(file)) {
    const rows: Row[] = [];
    for (const text of texts) {
      line++;
      if (!isQuoted) {
        rows.push({ line, cells: text.split(delimiter) });
        continue;
      }
      const record = open ? { text: `${open.text}\n${text}`, line: open.line } : { text, line };
      const { cells, state } =
        open && !text.includes('"') ? { cells: [], state: 'open' } : splitQuoted(record.text, delimiter);
      const holdsRows =
        delimiter === '\t' && cells.some((cell) => cell.includes('\n') && cell.includes('\t'));
      if (open && (state === 'stray' || holdsRows || record.text.length > LIMITS.lineLength))
        throw unclosed(open.line);
      open = state === 'open' ? record : undefined;
      if (!open) rows.push({ line: record.line, cells });
    }
    yield rows;
  }
  if (open) throw unclosed(open.line);
}
