/** Decides whether a file is a table, and opens it. */
import { readName } from '../file-names';
import { baseName } from '../input-file';
import { streamJsonLines, type JsonLine } from '../json';
import type { ReadOptions } from '../reading';
import { otherKind, type Sniffed } from '../sniff';
import { listed } from '../wording';
import { isHeader } from './column-names';
import { delimitedRows, dialectOf, regularity, splitQuoted } from './delimited';
import { gridTable, TITLE_ROWS } from './grid';
import { jsonRows } from './json-rows';
import { jsonTable } from './json-table';
import { cellText, type Table } from './table';
import { readWorkbook } from './xlsx';

const DELIMITERS = ['\t', ' ||| ', ';', ',', '|'];

/** Undefined for running text, whose commas and odd tabs part no columns. */
export function findDelimiter({ name, head }: Sniffed, isAlone: boolean): string | undefined {
  const lines = head.filter((line) => line.trim() !== '').slice(0, 500);
  const isNamedTable = /\.(csv|tsv|tab)$/i.test(name);
  const fits = DELIMITERS.map((delimiter) => ({ delimiter, ...regularity(lines, delimiter) }));

  const headed = fits.find(
    ({ delimiter, width }) =>
      (width > 1 || isNamedTable) &&
      lines
        .slice(0, TITLE_ROWS)
        .some(
          (line) =>
            line.includes(delimiter) &&
            isHeader(splitQuoted(line, delimiter).cells) &&
            (isNamedTable || splitQuoted(line, delimiter).cells.length === width),
        ),
  );
  if (headed) return headed.delimiter;

  const regular = fits.filter(({ width }) => width > 1);
  const plain = regular.find(
    ({ delimiter, share }) => DELIMITERS.indexOf(delimiter) < 2 && (isNamedTable || share > 0.6 || isAlone),
  );
  if (plain) return plain.delimiter;
  const [best] = regular.sort((a, b) => b.share - a.share);
  if (isNamedTable || !best) return best?.delimiter;
  const isProse =
    lines.filter((line) => line.includes(`${best.delimiter} `) && !line.includes('"')).length >
    lines.length / 2;
  return isAlone && best.share > 0.95 && lines.length > 1 && !isProse && !readName(name).language
    ? best.delimiter
    : undefined;
}

export function delimitedTable(
  { file, name, head }: Sniffed,
  delimiter: string,
  options: ReadOptions,
  notes: Set<string>,
): Promise<Table> {
  const dialect = dialectOf(head, delimiter);
  return gridTable(
    name,
    delimiter === '\t' ? 'TSV' : 'CSV',
    () => delimitedRows(file, dialect),
    options.header,
    notes,
  );
}

/** The sheets that have a header, or else the longest. */
export async function workbookTables(
  { file, name }: Sniffed,
  options: ReadOptions,
  notes: Set<string>,
): Promise<Table[]> {
  const sheets = await readWorkbook(file);
  if (sheets.length === 0) throw otherKind(file, 'it is empty.');
  const headed = sheets.filter(({ rows }) =>
    rows.slice(0, TITLE_ROWS).some(({ cells }) => isHeader(cells.map(cellText))),
  );
  const chosen =
    headed.length > 0 ? headed : sheets.toSorted((a, b) => b.rows.length - a.rows.length).slice(0, 1);
  const others = sheets.filter((sheet) => !chosen.includes(sheet)).map((sheet) => sheet.name);
  if (others.length > 0) notes.add(`${baseName(name)}: these sheets were left out: ${listed(others)}.`);
  return Promise.all(
    chosen.map((sheet) =>
      gridTable(
        chosen.length > 1 ? `${name}/${sheet.name}` : name,
        'xlsx',
        () => [sheet.rows],
        options.header,
        notes,
      ),
    ),
  );
}

export function jsonLinesTable({ file, name }: Sniffed): Promise<Table> {
  async function* records(): AsyncGenerator<JsonLine[]> {
    for await (const batch of streamJsonLines(file))
      yield batch.flatMap(({ line, value }) => jsonRows(value, line).map((row) => ({ line, value: row })));
  }
  return jsonTable(name, 'JSONL', records);
}

export function jsonListTable(name: string, value: unknown): Promise<Table> {
  const records = jsonRows(value).map((record) => ({ value: record }));
  if (records.length === 0) throw otherKind({ name }, 'this JSON holds no list of records.');
  return jsonTable(name, 'JSON', () => [records]);
}
