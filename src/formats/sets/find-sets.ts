/** Recognises every contrastive set among some files, and joins the files that belong to one. */
import { collect } from '../../base/collections';
import { countCandidates } from '../../corpus/contrastive';
import { isBcontrast } from '../corpora/bcontrast';
import { isDiabla } from '../corpora/diabla';
import { readName, stemOf } from '../file-names';
import { isObject, readJson, streamJsonLines, type JsonObject } from '../json';
import { countFilledLines, readLines } from '../lines';
import { MappingError, type SetOptions } from '../reading';
import { otherKind, type LeftOut, type Sniffed } from '../sniff';
import { jsonRows } from '../tables/json-rows';
import {
  delimitedTable,
  findDelimiter,
  jsonLinesTable,
  jsonListTable,
  workbookTables,
} from '../tables/open-table';
import type { Table } from '../tables/table';
import { withContextFiles, withContextLookedUp } from './contrapro-context';
import { withCtxproContext } from './ctxpro';
import type { FoundSet } from './found-set';
import { jsonSetFormat } from './json-sets';
import { isSegueItem, segueSet } from './segue-jsonl';
import { tableSet } from './table-set';
import { findLayouts, hasRole, type Layout } from './text-layouts';
import { textSet } from './text-sets';

const NO_CONTEXT_NOTE =
  'The JSON has no context. Give the text files that hold it as well, or a model will see none.';

function found(name: string, format: string, set: Pick<FoundSet, 'family' | 'items'>): FoundSet {
  return { ...set, name: stemOf(name), format, files: [name], fields: [], notes: new Set() };
}

/** The sets that one file holds by itself; undefined for plain text, which needs other files. */
async function setsIn(
  sniffed: Sniffed,
  isAlone: boolean,
  options: SetOptions,
  notes: Set<string>,
): Promise<FoundSet[] | undefined> {
  const { file, name, kind } = sniffed;
  const fromTables = (tables: Table[]): Promise<FoundSet[]> =>
    Promise.all(tables.map((table) => tableSet(table, options)));
  const isOwn = (record: JsonObject | undefined): boolean =>
    !options.roles && isObject(record) && isSegueItem(record);
  if (kind === 'xml') throw otherKind(file, 'it is XML, and no contrastive set that Segue reads is.');
  if (kind === 'xlsx') return fromTables(await workbookTables(sniffed, options, notes));
  if (kind === 'text') {
    if (isAlone && sniffed.head.every((line) => line.trim() === '')) throw otherKind(file, 'it is empty.');
    const delimiter = options.delimiter ?? findDelimiter(sniffed, isAlone);
    return delimiter ? fromTables([await delimitedTable(sniffed, delimiter, options, notes)]) : undefined;
  }
  if (kind === 'jsonl') {
    const records = (await collect(streamJsonLines(file))).flat();
    return isOwn(records[0]?.value)
      ? [found(name, 'Segue JSONL', segueSet(name, records))]
      : fromTables([await jsonLinesTable(sniffed)]);
  }
  const value = await readJson(file);
  const known = jsonSetFormat(value);
  if (known) return [found(name, known.format, { family: known.family, items: known.read(name, value) })];
  if (isDiabla(value) || isBcontrast(value))
    throw otherKind(file, 'it is a corpus of dialogues, not a contrastive set.');
  const records = jsonRows(value).map((record) => ({ value: record }));
  return isOwn(records[0]?.value)
    ? [found(name, 'Segue JSONL', segueSet(name, records))]
    : fromTables([await jsonListTable(name, value)]);
}

/** Gives each CTXPRO set the context in its input file, and returns the text files that are left. */
async function joinCtxpro(sets: FoundSet[], texts: Sniffed[]): Promise<Sniffed[]> {
  const inputs = texts.filter(({ head }) => head.slice(0, 20).some((line) => line.includes('<eos>')));
  const ctxpro = sets.filter(({ family }) => family === 'ctxpro');
  for (const set of ctxpro) {
    const input =
      inputs.find(({ name }) => stemOf(name) === set.name) ??
      (ctxpro.length === 1 && inputs.length === 1 ? inputs[0] : undefined);
    if (input) {
      set.items = await withCtxproContext(set.files[0], set.items, input.file);
      set.files.push(input.name);
    } else set.notes.add(NO_CONTEXT_NOTE);
  }
  return ctxpro.length > 0 ? texts.filter((text) => !inputs.includes(text)) : texts;
}

/** DiscEvalMT and Voita's sets come as JSON and again as text, which has less in it. */
function repeatsJson({ words }: Layout, sets: FoundSet[]): boolean {
  return sets.some(
    ({ family, files }) =>
      (family === 'discevalmt' || family === 'voita') && readName(files[0]).words.join() === words.join(),
  );
}

async function joinLayout(layout: Layout, sets: FoundSet[], options: SetOptions): Promise<void> {
  const bare = sets.filter(({ format }) => format === 'ContraPro JSON');
  const source = layout.files[layout.fields.findIndex(({ role }) => role === 'source')];
  const lines = source && countFilledLines(await readLines(source.file));
  const twin = source
    ? bare.find(({ items }) => countCandidates(items) === lines)
    : bare.length === 1
      ? bare[0]
      : undefined;
  if (twin && hasRole(layout, 'source-context')) {
    sets[sets.indexOf(twin)] = await withContextFiles(twin, layout);
    return;
  }
  const set = await textSet(layout, options);
  if (set.family === 'contrapro')
    for (const excerpt of bare) sets[sets.indexOf(excerpt)] = withContextLookedUp(excerpt, set);
  sets.push(set);
}

export async function findSets(
  files: Sniffed[],
  options: SetOptions,
  notes: Set<string>,
  leftOut: LeftOut,
): Promise<FoundSet[]> {
  const sets: FoundSet[] = [];
  const texts: Sniffed[] = [];
  async function unlessForeign(members: Sniffed[], read: () => Promise<unknown>): Promise<void> {
    try {
      await read();
    } catch (error) {
      if (!(error instanceof MappingError) || members.some(({ file }) => !file.found)) throw error;
      leftOut.add(members, error);
    }
  }

  for (const sniffed of files) {
    // Score files and the scripts' reports often lie beside a set.
    if (files.length > 1 && /\.scores$|\breport\b[^/]*$|docids\.selected$/.test(sniffed.name)) continue;
    await unlessForeign([sniffed], () =>
      leftOut.attempt(sniffed.file, async () => {
        const here = await setsIn(sniffed, files.length === 1, options, notes);
        if (here) sets.push(...here);
        else texts.push(sniffed);
      }),
    );
  }
  for (const layout of await findLayouts(await joinCtxpro(sets, texts), options))
    if (!repeatsJson(layout, sets))
      await unlessForeign(layout.files, () => joinLayout(layout, sets, options));

  for (const set of sets)
    if (set.format === 'ContraPro JSON' && set.notes.size === 0) set.notes.add(NO_CONTEXT_NOTE);
  return sets;
}
