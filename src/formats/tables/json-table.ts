/** JSON records as a table. An object inside a record gives columns such as `translation.en`. */
import type { Stream } from '../../base/collections';
import { isObject, type JsonObject } from '../json';
import { firstItems, SAMPLE_ROWS, type Cell, type Row, type Table } from './table';

interface JsonRecord {
  line?: number;
  value: JsonObject;
}

/** Optional keys of Segue's own JSONL, which may first appear far into a file. */
const OWN_KEYS = ['references', 'domain', 'split'];

function scalarText(value: unknown): string {
  return typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value);
}

function cellOf(record: JsonObject, [key, inner]: string[]): Cell {
  const outer = record[key];
  const value = inner === undefined ? outer : isObject(outer) ? outer[inner] : undefined;
  if (value === undefined) return undefined;
  return Array.isArray(value) ? value.map(scalarText) : scalarText(value);
}

function pathsOf(records: JsonRecord[]): string[][] {
  const counts = new Map<string, number>();
  for (const { value } of records)
    for (const [key, child] of Object.entries(value))
      for (const path of isObject(child) ? Object.keys(child).map((inner) => [key, inner]) : [[key]])
        counts.set(JSON.stringify(path), (counts.get(JSON.stringify(path)) ?? 0) + 1);
  if (counts.has('["doc"]')) for (const key of OWN_KEYS) counts.set(JSON.stringify([key]), 1);
  // An inner key that few records have is data, such as a glossary's terms.
  return [...counts]
    .map(([path, count]) => ({ path: JSON.parse(path) as string[], count }))
    .filter(({ path, count }) => path.length === 1 || count > records.length / 2)
    .map(({ path }) => path);
}

export async function jsonTable(
  name: string,
  format: string,
  records: () => Stream<JsonRecord[]>,
): Promise<Table> {
  const start = await firstItems(records(), SAMPLE_ROWS);
  const paths = pathsOf(start);
  const toRow = ({ line, value }: JsonRecord): Row => ({
    line,
    cells: paths.map((path) => cellOf(value, path)),
  });
  async function* rows(): AsyncGenerator<Row[]> {
    for await (const batch of records()) yield batch.map(toRow);
  }
  return {
    name,
    format,
    columns: paths.map((path) => path.join('.')),
    hasHeader: true,
    sample: start.map(toRow),
    rows,
  };
}
