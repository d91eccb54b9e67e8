/** The rows in JSON of any shape. Where sentences are nested in dialogues, each is a row and names its dialogue. */
import { splitInName } from '../file-names';
import { isObject, type JsonObject } from '../json';
import { cached } from '../../text/cached';
import { readColumnName } from './column-names';

const nameOf = cached(readColumnName);

const isRecords = (value: unknown): value is JsonObject[] =>
  Array.isArray(value) && value.length > 0 && value.every(isObject);

/** Whether the record itself has a source, or text in two languages. */
function holdsText(record: JsonObject): boolean {
  const languages = new Set<string>();
  for (const [key, value] of Object.entries(record)) {
    const { role, language } = nameOf(key);
    if (role === 'source' && !isRecords(value)) return true;
    if (language && !isObject(value)) languages.add(language);
    if (role === 'target' && isObject(value) && holdsText(value)) return true;
  }
  return languages.size > 1;
}

/** How surely a value holds the sentences: 2 by its keys' names, 1 as a list of records, 0 not at all. */
function promise(value: unknown): number {
  if (Array.isArray(value)) return Math.max(isRecords(value) ? 1 : 0, promise(value[0]));
  if (!isObject(value)) return 0;
  return holdsText(value)
    ? 2
    : Object.values(value).reduce<number>((best, one) => Math.max(best, promise(one)), 0);
}

/** Those values of an object that hold the sentences. A dialogue's `source` may be where it was found. */
function nestedIn(record: JsonObject): [string, unknown][] {
  const entries = Object.entries(record).filter(([, value]) => typeof value === 'object' && value !== null);
  if (entries.length === 0) return [];
  const best = entries.reduce((most, [, value]) => Math.max(most, promise(value)), 0);
  const nested = best === 0 ? [] : entries.filter(([, value]) => promise(value) === best);
  if (!holdsText(record)) return nested.length > 1 || !isFlat(nested[0]?.[1]) ? nested : [];
  const hasTranslation = Object.keys(record).some(
    (key) =>
      nameOf(key).language ??
      /^(target|reference|output|candidate|contrastive)$/.test(nameOf(key).role ?? ''),
  );
  return best === 2 && !hasTranslation ? nested.filter(([, value]) => Array.isArray(value)) : [];
}

/** One object of text, such as `translation: {en, de}`, gives its record columns rather than rows. */
const isFlat = (value: unknown): boolean => isObject(value) && holdsText(value);

const INHERITED = /^(domain|split|(source|target)-language)$/;

function idOf(record: JsonObject): string | undefined {
  const keys = Object.keys(record).filter((key) => /^(string|number)$/.test(typeof record[key]));
  const key =
    keys.find((name) => nameOf(name).role === 'document') ?? keys.find((name) => /^_?id$/i.test(name));
  return key && String(record[key]);
}

/** `id` names the value, should it turn out to be a dialogue. `above` is what its rows inherit. */
function rowsIn(value: unknown, id: string | undefined, above: JsonObject): JsonObject[] {
  if (Array.isArray(value)) {
    const within = id === undefined ? above : { ...above, document: id };
    return value.flatMap((item, at) =>
      rowsIn(item, id === undefined ? `${at + 1}` : `${id}/${at + 1}`, within),
    );
  }
  if (!isObject(value)) return [];
  const nested = nestedIn(value);
  if (nested.length === 0) {
    // The row's own keys win over those that it inherits.
    const roles = Object.keys(value).map((key) => nameOf(key).role);
    const inherited = Object.entries(above).filter(([key]) => !roles.includes(nameOf(key).role));
    return [inherited.length === 0 ? value : { ...Object.fromEntries(inherited), ...value }];
  }

  const own = idOf(value) ?? id;
  const shared = Object.entries(value).filter(
    ([key, one]) => typeof one === 'string' && INHERITED.test(nameOf(key).role ?? ''),
  );
  const inherited = { ...above, ...Object.fromEntries(shared) };
  return nested.flatMap(([key, inner]) => {
    if (nested.length === 1) return rowsIn(inner, own, inherited);
    if (/^[a-z]+$/i.test(key) && splitInName(key))
      return rowsIn(inner, undefined, { ...inherited, split: key });
    const within = own === undefined ? inherited : { ...inherited, document: own };
    return rowsIn(inner, own === undefined ? key : `${own}/${key}`, within);
  });
}

/** WMT25 keeps a document's references as `refs: {refA: {ref}}`, which may be absent. */
function withPlainReferences({ refs, ...record }: JsonObject): JsonObject {
  const texts = Object.entries(isObject(refs) ? refs : {})
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, one]) => (isObject(one) ? one.ref : one));
  return { ...record, reference: texts[0] ?? '', references: texts.slice(1) };
}

const isWmt25 = (record: JsonObject): boolean =>
  'src_text' in record &&
  'doc_id' in record &&
  (isObject(record.refs) || 'dataset_id' in record || 'collection_id' in record);

/** The rows of a whole JSON file, or with its `line`, of one line of JSONL. */
export function jsonRows(value: unknown, line?: number): JsonObject[] {
  // Most lines are a flat pair, and there may be millions.
  const isPlain = isObject(value) && Object.values(value).every((one) => typeof one !== 'object');
  const rows = isPlain ? [value] : rowsIn(value, line === undefined ? undefined : String(line), {});
  return rows.map((row) => (isWmt25(row) ? withPlainReferences(row) : row));
}
