/** Guesses which columns of a table hold a corpus's source, target and document. */
import type { Languages } from '../../corpus/documents';
import { readName, splitInName } from '../file-names';
import {
  choosesSides,
  MappingError,
  type Field,
  type ReadOptions,
  type Role,
  CORPUS_ROLES,
  SHARED_ROLES,
} from '../reading';
import { readColumnName } from '../tables/column-names';
import { columnSample, type Table } from '../tables/table';
import { chooseVarietiesInFile, varietiesOf } from '../varieties';
import type { CorpusReading } from './part';

export const OPUS_PATH = /^([a-z]{2,3})(?:_\w+)?\/\S+\.xml(\.gz)?$/;

const share = (values: string[], test: (value: string, at: number) => boolean): number =>
  values.filter(test).length / Math.max(1, values.length);

/** Whether the values come in runs, as document ids do and speakers do not. */
export function comesInRuns(values: string[]): boolean {
  const runs = values.filter((value, at) => value !== values[at - 1]).length;
  return runs <= 0.75 * values.length && new Set(values).size > 0.7 * runs;
}

export function looksLikeIds(values: string[]): boolean {
  if (values.every((value) => /^[\d\s.,:-]*$/.test(value))) return true;
  return (
    values.every((value) => /^[\w#./:@-]+$/.test(value)) &&
    (share(values, (value) => /\d/.test(value)) > 0.9 || new Set(values).size <= 0.75 * values.length)
  );
}

function byLanguage(offered: string[], table: Table, options: ReadOptions, fields: Field[]): Languages {
  const pair = [options.languages, readName(table.name).pair].find(
    (pair) => pair && offered.includes(pair.source) && offered.includes(pair.target),
  );
  if (pair) return pair;
  if (offered.length === 2 || Object.values(options.roles ?? {}).includes('source'))
    return { source: offered[0], target: offered[1] };
  throw new MappingError(
    `${table.name}: it has columns in ${offered.join(', ')}. Choose two languages (on the command line, with --langs).`,
    fields,
  );
}

export function guessCorpusColumns(
  table: Table,
  { options, asked }: Pick<CorpusReading, 'options' | 'asked'>,
): Field[] {
  const samples = table.columns.map((_, at) => columnSample(table, at));
  const fields = table.columns.map((name, at): Field => ({
    name,
    role: 'ignore',
    sample: samples[at][0] ?? '',
    column: at + 1,
  }));
  const has = (role: Role): boolean => fields.some((field) => field.role === role);
  const names = table.hasHeader ? table.columns.map((name, at) => ({ at, ...readColumnName(name) })) : [];

  for (const { at, role } of names.toSorted((a, b) => a.rank - b.rank)) {
    if (!role || !CORPUS_ROLES.some((known) => known === role)) continue;
    if (role === 'split' && !samples[at].every(splitInName)) continue;
    if (!has(role) || SHARED_ROLES.includes(role)) fields[at].role = role;
    else if (role === 'target' && /ref/i.test(fields[at].name)) fields[at].role = 'reference';
  }

  const inLanguages = names.filter(
    ({ at, language }) => language && fields[at].role === 'ignore' && !looksLikeIds(samples[at]),
  );
  const offered = [...new Set(inLanguages.flatMap(({ language }) => language ?? []))];
  if (offered.length >= 2 && !(has('source') && has('target'))) {
    const pair = byLanguage(offered, table, options, fields);
    for (const field of fields) if (field.role === 'source' || field.role === 'target') field.role = 'ignore';
    const tags = inLanguages.flatMap(({ tag }) => tag ?? []);
    const varieties = choosesSides(options)
      ? new Set(tags)
      : chooseVarietiesInFile(table.name, tags, pair, asked);
    for (const side of ['source', 'target'] as const) {
      const column = inLanguages.find(
        ({ language, tag = '' }) => language === pair[side] && varieties.has(tag),
      );
      if (column) fields[column.at].role = side;
    }
  } else if (
    offered.length === 1 &&
    !has('source') &&
    !has('target') &&
    varietiesOf(inLanguages.flatMap(({ tag }) => tag ?? [])).length === 2
  ) {
    // From one variety into another, such as en-US into en-GB.
    const [first, second] = inLanguages.toSorted(
      (a, b) => Number(b.tag === asked?.source) - Number(a.tag === asked?.source),
    );
    [fields[first.at].role, fields[second.at].role] = ['source', 'target'];
  } else if (offered.length === 1 && !(has('source') && has('target')))
    fields[inLanguages[0].at].role = has('source') ? 'target' : 'source';

  const isNamedByLanguage = (side: Role): boolean =>
    names.some(({ at, language }) => language && fields[at].role === side);
  // Beside `en` and `ja`, a column of languages says which was written first, not which is where.
  if (isNamedByLanguage('source') && isNamedByLanguage('target'))
    for (const field of fields) if (field.role.endsWith('-language')) field.role = 'ignore';
  const id = fields.findIndex(({ name, role }) => role === 'ignore' && /^id$/i.test(name));
  if (id >= 0 && !has('document') && samples[id].length > 0 && comesInRuns(samples[id]))
    fields[id].role = 'document';
  if (has('source')) return fields;

  // The names say nothing, so go by the contents.
  const free = fields.flatMap((field, at) => (field.role === 'ignore' && samples[at].length > 0 ? [at] : []));
  const ids = free.length > 2 || has('document') ? free.filter((at) => looksLikeIds(samples[at])) : [];
  const texts = free.filter((at) => !ids.includes(at) && samples[at].some((text) => /\p{L}/u.test(text)));
  const documentColumn = ids.find((at) => OPUS_PATH.test(samples[at][0]) || comesInRuns(samples[at]));
  if (documentColumn !== undefined && !has('document')) fields[documentColumn].role = 'document';
  const needed: Role[] = has('target') ? ['source'] : ['source', 'target'];
  if (!table.hasHeader || texts.length === needed.length)
    texts.slice(0, needed.length).forEach((at, index) => (fields[at].role = needed[index]));
  return fields;
}
