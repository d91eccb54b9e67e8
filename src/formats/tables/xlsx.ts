/** Excel workbooks. The library is loaded only when one is read. */
import { fileError, messageOf } from '../../base/errors';
import { fileFromBytes, readBytes, tooLargeError, type InputFile } from '../input-file';
import { LIMITS } from '../limits';
import { listZip } from '../zip';
import type { Row } from './table';

export interface Sheet {
  name: string;
  rows: Row[];
}

function textOf(value: unknown): string {
  // A spreadsheet shows 15 digits, and so hides that 1.1 + 2.2 is stored as 3.3000000000000003.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  return value instanceof Date ? value.toISOString().replace('T00:00:00.000Z', '') : String(value ?? '');
}

/** The sheets that hold anything. */
export async function readWorkbook(file: InputFile): Promise<Sheet[]> {
  const bytes = await readBytes(file);
  const entries = await listZip(fileFromBytes(file.name, bytes));
  if (entries.reduce((total, { size }) => total + size, 0) > LIMITS.wholeFileBytes) throw tooLargeError(file);
  const { default: readXlsxFile } = await import('read-excel-file/universal');
  try {
    const sheets = await readXlsxFile(bytes.slice().buffer, { trim: false });
    return sheets
      .filter(({ data }) => data.length > 0)
      .map(({ sheet, data }) => ({
        name: sheet,
        rows: data.map((cells, at) => ({ line: at + 1, cells: cells.map(textOf) })),
      }));
  } catch (error) {
    throw fileError(file.name, undefined, `this workbook cannot be read (${messageOf(error)}).`);
  }
}
