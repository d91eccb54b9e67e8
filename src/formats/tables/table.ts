/** One shape for TSV, CSV, xlsx and JSON records, so that columns are mapped in one way. */
import type { Stream } from '../../base/collections';

/** A list comes only from JSON; undefined is a cell that the row lacks. */
export type Cell = string | string[] | undefined;

export interface Row {
  /** Where it starts in the file; absent in a JSON list. */
  line?: number;
  /** Empty for a blank row. */
  cells: Cell[];
}

export interface Table {
  name: string;
  format: string;
  /** "column 1" and so on where the table has no header. */
  columns: string[];
  hasHeader: boolean;
  /** The first rows of data. */
  sample: Row[];
  /** The rows of data, in batches. */
  rows(): Stream<Row[]>;
}

export function cellText(cell: Cell): string {
  return typeof cell === 'string' ? cell : (cell?.join(' ') ?? '');
}

export function columnSample(table: Table, index: number): string[] {
  return table.sample.map(({ cells }) => cellText(cells[index]).trim()).filter((text) => text !== '');
}

export async function firstItems<T>(batches: Stream<T[]>, count: number): Promise<T[]> {
  let items: T[] = [];
  for await (const batch of batches) if ((items = items.concat(batch)).length >= count) break;
  return items.slice(0, count);
}

export const SAMPLE_ROWS = 2000;
