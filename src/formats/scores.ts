/** Score files: one number a line, a line for each candidate of a contrastive set. */
import { fileError } from '../base/errors';
import type { InputFile } from './input-file';
import { readLines } from './lines';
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

/** A heading on the first line and blank lines at the end are passed over. A gap is refused: it would shift. */
export async function readScores(file: InputFile): Promise<number[]> {
  const lines = (await readLines(file)).map((line) =>
    line
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .replace('−', '-'),
  );
  while (lines.at(-1) === '') lines.pop();
  const hasHeading =
    /^\p{L}[\p{L} _-]*$/u.test(lines[0] ?? '') && !/^(inf|infinity|nan|none|null|na)$/i.test(lines[0]);
  const first = hasHeading ? 1 : 0;
  const texts = lines.slice(first);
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
