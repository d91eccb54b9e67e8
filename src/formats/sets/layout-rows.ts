/** The files of a layout as the rows of a table: a line of each, and N lines of each context file. */
import { range } from '../../base/collections';
import { fileError } from '../../base/errors';
import { formatCount, plural } from '../../base/wording';
import { countFilledLines, readLines, unequalLengthsError } from '../lines';
import type { Cell, Row } from '../tables/table';
import type { Layout } from './text-layouts';

/** `sentence_groups.txt` lists where each item starts, then where the last ends. Gives each line its item. */
function itemsFromOffsets(name: string, lines: string[], main: { name: string; lines: number }): string[] {
  const offsets = lines.filter((line) => line.trim() !== '').map(Number);
  const bad = offsets.findIndex(
    (offset, at) => !Number.isInteger(offset) || (at === 0 ? offset !== 0 : offset <= offsets[at - 1]),
  );
  if (bad >= 0)
    throw fileError(name, bad + 1, 'the offsets of items must be whole numbers that rise from 0.');
  if (offsets.at(-1) !== main.lines)
    throw fileError(
      name,
      undefined,
      `its items end at line ${formatCount(offsets.at(-1) ?? 0)}, but ${main.name} has ${plural(main.lines, 'line')}.`,
    );
  return offsets.slice(1).flatMap((end, at) => new Array<string>(end - offsets[at]).fill(String(at)));
}

/** An id for each line would repeat, and would stay below the number of lines. */
function areOffsets(lines: string[], count: number): boolean {
  const numbers = lines.filter((line) => line.trim() !== '').map(Number);
  return numbers[0] === 0 && numbers.at(-1) === count && new Set(numbers).size === numbers.length;
}

/** `expected` stands in for the source file where there is none. */
export async function layoutRows(
  { files, fields }: Layout,
  expected?: { name: string; lines: number },
): Promise<Row[]> {
  const texts = await Promise.all(
    files.map(async ({ file }, at) => (fields[at].role === 'ignore' ? [] : readLines(file))),
  );
  const source = fields.findIndex(({ role }) => role === 'source');
  const main = expected ?? {
    name: files[source].name,
    lines: countFilledLines(texts[source]),
  };
  if (main.lines === 0) throw fileError(main.name, undefined, 'it is empty.');

  const columns = texts.map((lines, at): Cell[] => {
    const { name, role } = fields[at];
    if (role === 'ignore') return [];
    const each = role.endsWith('context') ? Math.max(1, Math.floor(lines.length / main.lines)) : 1;
    const fits =
      lines.length >= each * main.lines && lines.slice(each * main.lines).every((line) => line.trim() === '');
    if (role === 'item' && (!fits || areOffsets(lines, main.lines)))
      return itemsFromOffsets(name, lines, main);
    if (!fits && role.endsWith('context'))
      throw fileError(
        name,
        undefined,
        `it has ${plural(lines.length, 'line')}, but ${main.name} has ${formatCount(main.lines)}. Context needs the same number of lines for each of those.`,
      );
    if (!fits) throw unequalLengthsError(main, { name, lines: lines.length });
    return each === 1 ? lines : range(main.lines).map((row) => lines.slice(row * each, (row + 1) * each));
  });
  return range(main.lines).map((row) => ({ line: row + 1, cells: columns.map((column) => column[row]) }));
}
