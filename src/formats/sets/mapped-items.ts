/** Items from the rows of any table or line-aligned layout, once each field has its role. */
import { fileError } from '../../base/errors';
import { plural } from '../../base/wording';
import type { ContrastiveItem } from '../../corpus/contrastive';
import { compareNames } from '../input-file';
import { indexesOf, MAPPING_ADVICE, MappingError, type Field, type Role, type SetOptions } from '../reading';
import { cellText, type Row } from '../tables/table';
import { excerpt } from '../wording';
import { sentencesOf, tagsOf, withoutPadding } from './found-set';

/** One row: a whole item, or one of its candidates. */
interface Entry extends Pick<
  ContrastiveItem,
  'sourceContext' | 'targetContext' | 'source' | 'candidates' | 'tags'
> {
  line?: number;
  item: string;
  answer: string;
  expected: string;
}

export function checkSetRoles(name: string, fields: Field[]): void {
  const has = (role: Role): boolean => fields.some((field) => field.role === role);
  if (has('source') && (has('target') || has('candidate') || has('expected'))) return;
  throw new MappingError(
    `${name}: a contrastive set needs a source and candidate translations. ${MAPPING_ADVICE}`,
    fields,
  );
}

const numberIn = ({ name }: Field): string => /(\d+|(?<![a-z])[a-e])$/i.exec(name)?.[0] ?? '';

/** Spreadsheets and pandas write a whole number as 1.0. */
const plainNumber = (text: string): string =>
  /^\d+\.\d+(e[+-]?\d+)?$/i.test(text) ? String(Number(text)) : text;

function entryReader(name: string, fields: Field[], separator: string | undefined): (row: Row) => Entry {
  const columns = new Map(fields.map(({ role }) => [role, indexesOf(fields, role)]));
  // An answer of 2 means “option 2”, wherever that column stands.
  columns.get('candidate')?.sort((a, b) => compareNames(numberIn(fields[a]), numberIn(fields[b])));
  return ({ line, cells }) => {
    const values = (role: Role): string[] => (columns.get(role) ?? []).flatMap((at) => cells[at] ?? []);
    const context = (role: Role): string[] => values(role).flatMap((text) => sentencesOf(text, separator));
    const [source] = values('source');
    if (source === undefined) throw fileError(name, line, 'this row has no source.');
    const sources = values('source').flatMap((text) => sentencesOf(text, separator));
    const others = [...values('candidate'), ...values('contrastive')].filter((text) => text.trim() !== '');
    const targets = [...values('target'), ...others].map((text) => sentencesOf(text, separator));
    return {
      line,
      ...withoutPadding(
        [...context('source-context'), ...sources.slice(0, -1)],
        [...context('target-context'), ...(targets[0]?.slice(0, -1) ?? [])],
      ),
      source: sources[sources.length - 1],
      candidates: targets.map((sentences) => sentences[sentences.length - 1]),
      tags: tagsOf(
        Object.fromEntries(
          (columns.get('tag') ?? []).map((at) => [fields[at].name.toLowerCase(), cellText(cells[at]).trim()]),
        ),
      ),
      item: values('item').join().trim(),
      answer: plainNumber(values('answer').join().trim()),
      expected: values('expected').join().trim(),
    };
  };
}

function runsOf<T>(items: readonly T[], keyOf: (item: T, at: number) => unknown): T[][] {
  const runs: T[][] = [];
  let last: unknown;
  items.forEach((item, at) => {
    const key = keyOf(item, at);
    if (at === 0 || key !== last) runs.push([]);
    runs[runs.length - 1].push(item);
    last = key;
  });
  return runs;
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/**
 * An item's rows share their source and context. Neighbouring items can share them too, as when one sentence
 * has two pronouns, so where items have a usual size, a run of several times that size is several items.
 */
function groupByRepeats(entries: Entry[]): Entry[][] {
  const runs = runsOf(entries, (entry) =>
    JSON.stringify([entry.source, entry.sourceContext, entry.targetContext]),
  );
  const lengths = runs.map((run) => run.length).sort((a, b) => a - b);
  const usual =
    lengths[0] === lengths[Math.floor(0.9 * lengths.length)] ? lengths[0] : lengths.reduce(gcd, 0);
  if (usual < 2) return runs;
  return runs
    .flatMap((run) => splitWhereRightRepeats(run, usual))
    .flatMap((run) => (run.length % usual === 0 ? runsOf(run, (_, at) => Math.floor(at / usual)) : [run]));
}

function splitWhereRightRepeats(run: Entry[], shortest: number): Entry[][] {
  let start = 0;
  return runsOf(run, ({ candidates }, at) => {
    if (at - start >= shortest && run.length - at >= shortest && candidates[0] === run[start].candidates[0])
      start = at;
    return start;
  });
}

function groupEntries(name: string, entries: Entry[], size: number | undefined): Entry[][] {
  if (size && entries.length % size !== 0)
    throw fileError(
      name,
      undefined,
      `its ${plural(entries.length, 'line')} do not divide into items of ${size} candidates.`,
    );
  if (size) return runsOf(entries, (_, at) => Math.floor(at / size));
  return entries.some(({ item }) => item !== '')
    ? runsOf(entries, ({ item }) => item)
    : groupByRepeats(entries);
}

const YES = /^(1|true|yes|correct|right|ref|reference)$/i;

/** An answer is a candidate's number, its letter or its text; or, with a row for each candidate, a yes on one. */
function answerOf(name: string, group: Entry[], candidates: string[], firstNumber: number): number {
  const [{ answer, line }] = group;
  if (group.every((entry) => entry.answer === '')) return 0;
  if (group.some((entry) => entry.answer !== answer)) {
    const marked = group.filter((entry) => YES.test(entry.answer));
    if (marked.length !== 1)
      throw fileError(
        name,
        line,
        `${marked.length} of this item's candidates are marked as right, and one must be.`,
      );
    return group.indexOf(marked[0]);
  }
  let index = candidates.indexOf(answer);
  if (/^\d+$/.test(answer)) index = Number(answer) - firstNumber;
  else if (index < 0 && /^[a-z]$/i.test(answer)) index = answer.toLowerCase().charCodeAt(0) - 97;
  if (index < 0 || index >= candidates.length)
    throw fileError(
      name,
      line,
      `the answer ${excerpt(answer)} names none of the ${candidates.length} candidates.`,
    );
  return index;
}

export function mappedItems(
  name: string,
  fields: Field[],
  rows: Row[],
  options: SetOptions,
  notes: Set<string>,
): ContrastiveItem[] {
  checkSetRoles(name, fields);
  const entries = rows
    .filter(({ cells }) => cells.length > 0)
    .map(entryReader(name, fields, options.separator));
  const isRowAnItem = entries.some(({ candidates, expected }) => candidates.length > 1 || expected !== '');
  const groups = isRowAnItem
    ? entries.map((entry) => [entry])
    : groupEntries(name, entries, options.candidates);

  const unanswered = groups.filter((group) => group.every(({ answer }) => answer === ''));
  if (unanswered.length > 0 && unanswered.length < groups.length)
    throw fileError(name, unanswered[0][0].line, 'this item has no answer, though others have one.');
  if (entries.length > 0 && entries.every(({ source }) => source === ''))
    throw fileError(name, undefined, 'every source sentence is empty.');

  const numbered = groups.filter(
    (group) => /^\d+$/.test(group[0].answer) && group.every(({ answer }) => answer === group[0].answer),
  );
  const firstNumber = numbered.length > 0 && numbered.every(([{ answer }]) => Number(answer) > 0) ? 1 : 0;
  if (firstNumber === 1) notes.add('No answer is 0, so answers are taken to count from 1.');

  return groups.map((group): ContrastiveItem => {
    const [{ line, sourceContext, targetContext, source, tags, expected }] = group;
    const candidates = group.flatMap((entry) => entry.candidates);
    const common = { sourceContext, targetContext, source, tags, ...(expected !== '' && { expected }) };
    if (expected !== '' && candidates.length < 2)
      return { ...common, candidates: [], answer: null, reference: candidates[0] };
    if (candidates.length < 2)
      throw new MappingError(
        `${fileError(name, line, `${excerpt(source)} has only one translation. An item needs two or more, side by side or on neighbouring lines with the same source and context.`).message} ${MAPPING_ADVICE}`,
        fields,
      );
    const stray = group.find((entry) => entry.source !== source);
    if (stray)
      throw fileError(
        name,
        stray.line,
        `the source changes within an item, which began on line ${line}. The lines are grouped wrongly.`,
      );
    return { ...common, candidates, answer: answerOf(name, group, candidates, firstNumber) };
  });
}
