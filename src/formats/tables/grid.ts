/** Finds the table in a grid of cells: below any title, with or without a header. */
import { range, type Stream } from '../../base/collections';
import { fileError } from '../../base/errors';
import { plural } from '../../base/wording';
import { baseName } from '../input-file';
import { excerpt } from '../wording';
import { isHeader } from './column-names';
import { cellText, firstItems, SAMPLE_ROWS, type Row, type Table } from './table';

/** A header is looked for in this many rows. */
export const TITLE_ROWS = 12;

const texts = (row: Row): string[] => row.cells.map((cell) => cellText(cell).trim());
const filled = (row: Row): number => texts(row).filter((text) => text !== '').length;
const isBlank = (row: Row): boolean => row.cells.every((cell) => cellText(cell).trim() === '');

function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Words above a column of numbers. */
function headsNumbers([first, ...rest]: Row[]): boolean {
  const isNumber = (text: string): boolean => /^\d+$/.test(text);
  return (
    rest.length > 1 &&
    texts(first).some(
      (text, at) => /\p{L}/u.test(text) && rest.every((row) => isNumber(cellText(row.cells[at]))),
    )
  );
}

export async function gridTable(
  name: string,
  format: string,
  grid: () => Stream<Row[]>,
  header: boolean | undefined,
  notes: Set<string>,
): Promise<Table> {
  const start = await firstItems(grid(), SAMPLE_ROWS);
  const rows = start.filter((row) => !isBlank(row));
  if (rows.length === 0) throw fileError(name, undefined, 'it holds no rows.');
  const usual = commonest(rows.map((row) => row.cells.length));
  const usuallyFilled = commonest(rows.map(filled));
  const top = rows.slice(0, TITLE_ROWS);

  // A row that is as full as the others is data, so no header can come after it, unless the table is narrow.
  const named = top.findIndex(
    (row, at) =>
      filled(row) >= Math.min(2, usuallyFilled) &&
      isHeader(texts(row)) &&
      top
        .slice(0, at)
        .every(
          (above) =>
            filled(above) <= Math.max(1, Math.min(2, usuallyFilled - 1)) || /[:#]/.test(texts(above)[0]),
        ),
  );
  const firstFull = Math.max(
    0,
    top.findIndex((row) => row.cells.length >= Math.min(2, usual) && (!header || filled(row) > 1)),
  );
  // A sentence with an empty reference looks like a title, so without a header only one set off by a gap is one.
  const wide = top.findIndex((row) => filled(row) > 1);
  const isSetOff = wide > 0 && isBlank(start[start.indexOf(top[wide]) - 1]);
  const first = header !== false && named >= 0 ? named : isSetOff && wide <= 3 ? wide : firstFull;
  const hasHeader = header ?? (named >= 0 || headsNumbers(rows.slice(first)));
  if (first > 0)
    notes.add(
      `${baseName(name)}: ${plural(first, 'title row')} above the table ${first > 1 ? 'were' : 'was'} passed over.`,
    );

  const names = hasHeader ? texts(rows[first]) : [];
  const width = hasHeader ? names.length : usual;
  const columns = range(width).map((at) =>
    names[at] && names.indexOf(names[at]) === at ? names[at] : `column ${at + 1}`,
  );
  const firstLine = (rows[first].line ?? 0) + (hasHeader ? 1 : 0);
  const repeatsHeader = (row: Row): boolean =>
    hasHeader && row.cells[0] === rows[first].cells[0] && texts(row).join() === names.join();

  function data(batch: Row[]): Row[] {
    return batch
      .filter((row) => (row.line ?? 0) >= firstLine && !repeatsHeader(row))
      .map((row) => {
        if (isBlank(row)) return { ...row, cells: [] };
        const surplus =
          row.cells.length > width &&
          texts(row)
            .slice(width)
            .find((text) => text !== '');
        if (!surplus) return row;
        const cause = `it has ${plural(row.cells.length, 'column')} where the table has ${width}; ${excerpt(surplus)} is left over.`;
        throw fileError(name, row.line, `${cause} A cell may hold the delimiter without being quoted.`);
      });
  }

  async function* allRows(): AsyncGenerator<Row[]> {
    for await (const batch of grid()) yield data(batch);
  }
  return { name, format, columns, hasHeader, sample: data(start), rows: allRows };
}
