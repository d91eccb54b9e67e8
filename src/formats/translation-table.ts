/** Test data or systems' outputs in a format that the corpus readers know, with what every column holds. */
import { collect, sum } from '../base/collections';
import { fileError } from '../base/errors';
import type { Document, Languages, SentencePair } from '../corpus/documents';
import { wordsOrCharacters } from '../metrics/scripts';
import { wordsOf } from './file-names';
import type { InputFile } from './input-file';
import { readCorpus, type CarriedSystem, type ReadCorpus } from './read-corpus';
import { MappingError, type CorpusOptions, type Field, type Role } from './reading';
import { isIdName, plainId } from './row-ids';
import { readColumnName } from './tables/column-names';
import { listed } from './wording';

export interface Translations {
  /** A pair's target is empty where the file has only systems' outputs, and its source where it has none. */
  documents: Document[];
  /** False where the documents' ids are made up. */
  namesDocuments: boolean;
  /** Those that the file marks as outputs. */
  systems: CarriedSystem[];
  /** Columns of unknown name that hold text. */
  otherTexts: CarriedSystem[];
  /** The headings of further columns that could hold a poor or unfinished translation. */
  doubtfulColumns?: string[];
  /** The heading of the targets, in a table. */
  targetColumn?: string;
  languages?: Languages;
  /** What a corpus reader has to say. */
  read?: Pick<ReadCorpus, 'name' | 'files' | 'format' | 'notes'>;
}

const SAMPLED_ROWS = 200;

const ABOUT_A_ROW =
  /^(comments?|notes?|remarks?|prompts?|instructions?|speaker|sender|author|annotator|rater|translator|title|url|date|time(stamp)?|status|tags?|system|model|dataset|collection|video|screenshot|lang(uage)?|score|explanation|reasoning|context|id)$/;

/** Whether a heading leaves open that its column holds translations. */
function mayHoldText(name: string): boolean {
  const { role } = readColumnName(name);
  const words = wordsOf(name);
  if (role) return role === 'target' || role === 'source';
  // “System A” and “model_output” name a translator; “system” and “model_name” say which one it was.
  if (/^(system|model)$/.test(words[0]))
    return words.length > 1 && !/^(id|name|version|prompt)$/.test(words[1]);
  return !isIdName(name) && !ABOUT_A_ROW.test(words[0] ?? '') && words.at(-1) !== 'id';
}

const MAY_NAME_A_SYSTEM = /system|model|context|ctx/i;
const BESIDE_THE_TEXT = /context|ctx|s(ou)?rc|orig/i;

/** A system may be called `ctx` or `system` all the same. Its rows then have much of their references' wording. */
function followsTargets(cells: string[], pairs: SentencePair[]): boolean {
  const shares = (shift: number): number =>
    sum(
      pairs.slice(0, SAMPLED_ROWS).map((_, at) => {
        const [own, wanted] = [cells[at], pairs[at - shift]?.target ?? ''].map(wordsOrCharacters);
        return own.filter((word) => wanted.includes(word)).length / Math.max(1, own.length, wanted.length);
      }),
    ) / Math.min(pairs.length, SAMPLED_ROWS);
  // Target context has the wording of the row above.
  return shares(0) > Math.max(0.25, shares(1));
}

/** Labels repeat, and numbers have no letters. */
function isText(cells: string[]): boolean {
  const texts = cells.filter((cell) => /\p{L}/u.test(cell));
  const isPhrase = (text: string): boolean => /\s|[^\0-\x7f]|[.!?]$/.test(text);
  return texts.length > cells.length / 2 && texts.filter(isPhrase).length > texts.length / 4;
}

/** A heading that says `source`, or a language beside another. Others get that role only for want of a better. */
function isNamedSource({ name }: Field, fields: Field[], hasHeader: boolean): boolean {
  const { role, language } = readColumnName(name);
  if (role === 'source' && /s(ou)?rc|orig|input/i.test(name)) return true;
  const hasOther = fields.some(
    (other) =>
      other.name !== name &&
      other.role !== 'document' &&
      (other.role === 'output' || mayHoldText(other.name)),
  );
  return hasOther && (!hasHeader || role === 'source' || language !== undefined);
}

/** The corpus readers need a source. Without one, a column of translations is read in its place and moved back. */
function chooseRoles(fields: Field[], hasHeader: boolean): { roles: Record<string, Role>; standIn?: Field } {
  const source = fields.find(({ role }) => role === 'source');
  const hasSource = source && source.sample !== '' && isNamedSource(source, fields, hasHeader);
  const having = (wanted: Role): Field | undefined =>
    fields.find(({ name, role }) => role === wanted && readColumnName(name).role === wanted);
  const standIn = hasSource
    ? undefined
    : (having('target') ?? having('output') ?? source ?? fields.find(({ name }) => mayHoldText(name)));
  const isUnused = (field: Field): boolean =>
    field.role === 'ignore' || (!hasSource && field !== standIn && /^(source|target)$/.test(field.role));
  const roles = Object.fromEntries(
    fields.filter(isUnused).map(({ name }): [string, Role] => [name, 'output']),
  );
  return { roles: { ...roles, ...(standIn && { [standIn.name]: 'source' }) }, standIn };
}

/** The readers number a document that comes back after another, as “id#2”. */
function withOwnIds(documents: Document[]): Document[] {
  const ids = new Set(documents.map(({ id }) => id));
  return documents.map(({ split, id, ...document }) => {
    const first = id.replace(/#\d+$/, '');
    return { ...document, id: ids.has(first) ? first : id };
  });
}

/** All of it is test data, whatever splits it marks, and each row was translated as it is written. */
export async function readTranslationTable(
  files: readonly InputFile[],
  given: CorpusOptions,
): Promise<Translations> {
  const options: CorpusOptions = { ...given, direction: 'as-written' };
  const first = await readCorpus(files, options).catch((error: unknown) => {
    if (error instanceof MappingError && !error.fields.some(({ role }) => role === 'source')) return error;
    throw error;
  });
  const { fields } = first;
  const isTable =
    first instanceof MappingError || !fields.some(({ name }) => files.some((file) => file.name === name));
  const hasHeader = !fields.every(({ name }) => /^column \d+$/.test(name));
  const { roles, standIn } =
    isTable && fields.length > 0 ? chooseRoles(fields, hasHeader) : { roles: {}, standIn: undefined };
  const inLanguages = fields.filter(({ name }) => readColumnName(name).language).length;
  if (first instanceof MappingError && (!standIn || inLanguages > 2)) {
    if (inLanguages > 2) throw first;
    const cause = `none of its columns (${listed(
      fields.map(({ name }) => name),
      20,
    )}) is known to hold translations.`;
    throw fileError(
      files[0].name,
      undefined,
      `${cause} Name one reference or hypothesis, or give a sentence a line.`,
    );
  }
  if (standIn?.sample === '')
    throw fileError(files[0].name, undefined, `its column “${standIn.name}” is empty.`);
  const corpus =
    first instanceof MappingError || Object.keys(roles).length > 0
      ? await readCorpus(files, { ...options, roles })
      : first;
  const documents = withOwnIds(await collect(corpus.documents));
  const pairs = documents.flatMap((document) => document.pairs);
  const columns = await corpus.readSystems();
  const unused = columns.filter(({ name }) => Object.hasOwn(roles, name));
  const systems = columns.filter((column) => !unused.includes(column));

  const standsForOutput = standIn?.role === 'output';
  if (standsForOutput)
    systems.unshift({ name: standIn.name, translations: pairs.map(({ source }) => source) });
  if (standIn)
    for (const pair of pairs) Object.assign(pair, { source: '', target: standsForOutput ? '' : pair.source });

  const variety = ({ translations }: CarriedSystem): number => new Set(translations).size;
  const [ids] = unused
    .filter((column) => isIdName(column.name) && column.translations.every(Boolean))
    .sort((a, b) => variety(b) - variety(a));
  if (ids) pairs.forEach((pair, at) => (pair.id = plainId(ids.translations[at])));

  const length = (texts: string[]): number => sum(texts.map((text) => text.length));
  const textLength = length(pairs.map(({ source, target }) => target || source));
  const otherTexts = unused.filter(
    (column) =>
      ((mayHoldText(column.name) && !BESIDE_THE_TEXT.test(column.name)) ||
        followsTargets(column.translations, pairs)) &&
      isText(column.translations) &&
      variety(column) > Math.min(1, pairs.length - 1) &&
      length(column.translations) > textLength / 10,
  );
  const doubtful = unused.filter(
    (column) =>
      !otherTexts.includes(column) &&
      (mayHoldText(column.name) || (MAY_NAME_A_SYSTEM.test(column.name) && variety(column) > 1)) &&
      column.translations.some((cell) => /\p{L}/u.test(cell)),
  );
  return {
    documents,
    namesDocuments: fields.length === 0 || fields.some(({ role }) => role === 'document'),
    systems,
    otherTexts,
    doubtfulColumns: doubtful.map(({ name }) => name),
    targetColumn: standsForOutput
      ? undefined
      : (standIn ?? fields.find(({ role }) => role === 'target'))?.name,
    languages: standIn ? undefined : corpus.languages,
    read: corpus,
  };
}
