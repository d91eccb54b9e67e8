/** Score files: one number a line or a table's column of them, a line for each candidate of a contrastive set. */
import { fileError } from '../base/errors';
import type { InputFile } from './input-file';
import { readLines } from './lines';
import { splitQuoted } from './tables/delimited';
import { TITLE_ROWS } from './tables/grid';
import { excerpt } from './wording';

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const INFINITY = /^([+-]?)inf(inity)?$/i;
/** 1,234 could be either; 1,23 and 0,123 can only have a decimal comma. */
const THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

function parseScore(text: string): number | undefined {
  if (NUMBER.test(text)) return Number(text);
  const infinity = INFINITY.exec(text);
  return infinity ? Number(`${infinity[1]}Infinity`) : undefined;
}

const SCORE_COLUMN = /^(scores?|log[ _-]?probs?|loss|cost|nll|perplexity|ppl)$/i;

/** Each line's score, and where they start: below the heading of a column of scores, or of the only column. */
function scoreColumn(lines: string[]): { cells: string[]; first: number } {
  for (const [at, line] of lines.slice(0, TITLE_ROWS).entries())
    for (const delimiter of ['\t', ';', ',']) {
      const names = splitQuoted(line, delimiter).cells;
      const named = names.flatMap((name, column) => (SCORE_COLUMN.test(name.trim()) ? column : []));
      if (named.length !== 1 || lines.slice(0, at).some((above) => NUMBER.test(above.trim()))) continue;
      if (names.length === 1) return { cells: lines, first: at + 1 };
      const cellOf = (row: string): string => {
        const { cells } = splitQuoted(row, delimiter);
        // An unquoted decimal comma would otherwise pass for the end of the cell.
        return cells.length === names.length ? cells[named[0]] : row;
      };
      return { cells: lines.map(cellOf), first: at + 1 };
    }
  const top = lines[0]?.trim() ?? '';
  const hasHeading =
    /^"?\p{L}[\p{L} _-]*"?$/u.test(top) && !/^"?(inf|infinity|nan|none|null|na)"?$/i.test(top);
  return { cells: lines, first: hasHeading ? 1 : 0 };
}

/** Headings, and blank lines at the end, are passed over. A gap is refused: it would shift every later score. */
export async function readScores(file: InputFile): Promise<number[]> {
  const { cells, first } = scoreColumn(await readLines(file));
  const texts = cells.slice(first).map((cell) =>
    cell
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .replace('−', '-'),
  );
  while (texts.at(-1) === '') texts.pop();
  if (texts.length === 0) throw fileError(file.name, undefined, 'it holds no scores.');

  const hasDecimalCommas =
    !texts.some((text) => text.includes('.')) &&
    texts.some((text) => text.includes(',') && !THOUSANDS.test(text));
  return texts.map((text, index) => {
    const score = parseScore(hasDecimalCommas ? text.replace(',', '.') : text);
    if (score !== undefined) return score;
    const cause = text === '' ? 'it is blank' : `${excerpt(text)} is not a number`;
    throw fileError(file.name, first + index + 1, `${cause}. Each line needs one score, such as -12.5.`);
  });
}
