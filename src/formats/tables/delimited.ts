/**
 * TSV and CSV. Sentences are full of stray quotes, and one of those would swallow the lines after it. So a TSV's
 * quotes are text unless the file is plainly quoted throughout, and a quote that does not close is refused.
 */
import Papa from 'papaparse';
import { fileError } from '../../base/errors';
import { countLineFeeds } from '../decode';
import type { InputFile } from '../input-file';
import { LIMITS } from '../limits';
import { streamLines } from '../lines';
import type { Row } from './table';

export interface Dialect {
  delimiter: string;
  isQuoted: boolean;
}

const isCsv = (delimiter: string): boolean => /^[,;] ?$/.test(delimiter);

function parse(lines: readonly string[], delimiter: string): Papa.ParseResult<string[]> {
  // Papa Parse takes spaces after a closing quote only where a line feed or a delimiter follows.
  const result = Papa.parse<string[]>([...lines, ''].join('\n'), { delimiter, newline: '\n' });
  if (!result.errors.some(({ code }) => code === 'MissingQuotes')) result.data.pop();
  return result;
}

/** The cells of one line. Where its quotes are not in order, they are text. */
export function splitQuoted(line: string, delimiter: string): { cells: string[] } {
  const result = line.includes('"') ? parse([line], delimiter) : undefined;
  return { cells: result?.errors.length === 0 ? result.data[0] : line.split(delimiter) };
}

/** A cell that seems to have swallowed rows of a TSV. */
const holdsRows = (cell: string, delimiter: string): boolean =>
  cell.includes('\n') && cell.includes(delimiter);

/** A spreadsheet quotes every cell that has a quote, and doubles that quote; a plain TSV does neither. */
function isQuotedThroughout(lines: readonly string[], delimiter: string): boolean {
  const plain = lines.flatMap((line) => line.split(delimiter)).filter((cell) => cell !== '');
  if (plain.length > 0 && plain.every((cell) => /^".*"$|^[\d.]+$/s.test(cell))) return true;
  const text = lines.join('\n');
  const { data, errors } = parse(lines, delimiter);
  if (errors.length > 0) return false;
  const { width } = regularity(lines, delimiter);
  let from = 0;
  for (const cells of data)
    for (const cell of cells.filter((one) => /["\n]/.test(one))) {
      from = text.indexOf(`"${cell.replaceAll('"', '""')}"`, from) + 1;
      if (
        from === 0 ||
        holdsRows(cell, delimiter) ||
        (cell.includes('\n') && cells.length > Math.max(2, width))
      )
        return false;
    }
  return from > 0;
}

export function dialectOf(head: readonly string[], delimiter: string): Dialect {
  if (!isCsv(delimiter)) return { delimiter, isQuoted: isQuotedThroughout(head, delimiter) };
  // As typed by hand: `one, "two, three"`. After a space, a quote would not open a cell.
  const spaced = `${delimiter} `;
  const rows = head.filter((line) => line.includes(delimiter)).map((line) => splitQuoted(line, spaced).cells);
  const [first] = head.filter((line) => line.includes(delimiter));
  const isSpaced =
    rows.length > 0 &&
    !new RegExp(`${delimiter}[^ ]`).test(first) &&
    rows.filter((cells) => cells.length === rows[0].length).length > 0.8 * rows.length &&
    rows[0].length > 1;
  return {
    delimiter: isSpaced && head.some((line) => line.includes(`${spaced}"`)) ? spaced : delimiter,
    isQuoted: true,
  };
}

/** The commonest number of cells in a line, and the share of lines that have it. */
export function regularity(lines: readonly string[], delimiter: string): { width: number; share: number } {
  const counts = new Map<number, number>();
  for (const line of lines) {
    const width = (isCsv(delimiter) ? splitQuoted(line, delimiter).cells : line.split(delimiter)).length;
    counts.set(width, (counts.get(width) ?? 0) + 1);
  }
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [1, 0];
  return { width, share: count / Math.max(1, lines.length) };
}

export async function* delimitedRows(
  file: InputFile,
  { delimiter, isQuoted }: Dialect,
): AsyncGenerator<Row[]> {
  let line = 1;
  /** The lines of a row whose quoted cell goes on in the next batch. */
  let open: string[] = [];
  const unclosed = (): Error =>
    fileError(
      file.name,
      line,
      'a cell opens a quote that is never properly closed. Double each quote inside a quoted cell.',
    );

  for await (const batch of streamLines(file)) {
    if (!isQuoted) {
      yield batch.map((text) => ({ line: line++, cells: text.split(delimiter) }));
      continue;
    }
    const [lines, first] = [open.concat(batch), line];
    const { data, errors } = parse(lines, delimiter);
    const isLineARow = data.length === lines.length;
    const rows = data.slice(0, errors[0]?.row).map((cells): Row => {
      if (isLineARow) return { line: line++, cells };
      if (delimiter === '\t' && cells.some((cell) => holdsRows(cell, delimiter))) throw unclosed();
      const row = { line, cells };
      line += cells.reduce((count, cell) => count + countLineFeeds(cell), 1);
      return row;
    });
    open = lines.slice(line - first);
    if (errors[0]?.code === 'InvalidQuotes' || open.join().length > LIMITS.lineLength) throw unclosed();
    yield rows;
  }
  if (open.length > 0) throw unclosed();
}
