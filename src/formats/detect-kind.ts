/** Whether files that came with no word from the user hold a corpus or contrastive sets. */
import { isZip, unpackFiles } from './archives';
import { decodeText } from './decode';
import { baseName, readStart, type InputFile } from './input-file';
import { isHeader, readColumnName } from './tables/column-names';
import { TITLE_ROWS } from './tables/grid';
import { cellText } from './tables/table';
import { readWorkbook } from './tables/xlsx';

export type DataKind = 'corpus' | 'sets';

const SET_NAMES = /\.(context|prev)\.|^genders\.|sentence_groups|flipped|contrastive|incorrect/i;
const SET_KEYS = /"(src segment|true_ind|dst|incorrect|candidates|contrastive)"\s*:/;
const SET_SEPARATOR = / _eos |<SEP>|<eos>/i;
/** A workbook is read whole, and no set is larger. */
const WORKBOOK_BYTES = 4 * 2 ** 20;

/** Enough to come upon a set's files in a folder, without opening thousands of dialogues. */
const FILES_LOOKED_AT = 12;

function namesCandidates(cells: string[]): boolean {
  const roles = cells.map((cell) => readColumnName(cell).role);
  return (roles.includes('contrastive') || roles.includes('candidate')) && isHeader(cells);
}

async function holdsSet(file: InputFile): Promise<boolean> {
  if (isZip(await readStart(file, 4))) {
    const sheets = file.size < WORKBOOK_BYTES ? await readWorkbook(file) : [];
    return sheets.some(({ rows }) =>
      rows.slice(0, TITLE_ROWS).some(({ cells }) => namesCandidates(cells.map(cellText))),
    );
  }
  for await (const piece of decodeText(file)) {
    const start = piece.slice(0, 20_000);
    const lines = start.split(/[\r\n]+/, TITLE_ROWS);
    // A line of running text may well hold "right" and "wrong" between commas.
    const rows = lines.filter((line) => !/[.!?]\W*$/.test(line)).map((line) => line.split(/[\t,;|]/));
    return (
      SET_KEYS.test(start) ||
      SET_SEPARATOR.test(lines[0]) ||
      rows.some((cells) => cells.length > 1 && namesCandidates(cells))
    );
  }
  return false;
}

export async function detectKind(files: readonly InputFile[]): Promise<DataKind> {
  const all = await unpackFiles(files);
  if (all.some(({ name }) => SET_NAMES.test(baseName(name)))) return 'sets';
  // The reader will say what is wrong with a file that cannot be read.
  for (const file of all.slice(0, FILES_LOOKED_AT))
    if (await holdsSet(file).catch(() => false)) return 'sets';
  return 'corpus';
}
