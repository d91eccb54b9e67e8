/** A contrastive set from any table. */
import { collect } from '../../base/collections';
import { stemOf } from '../file-names';
import { SET_ROLES, SHARED_ROLES, withChosenRoles, type Field, type SetOptions } from '../reading';
import { readColumnName } from '../tables/column-names';
import { columnSample, type Table } from '../tables/table';
import type { FoundSet } from './found-set';
import { mappedItems } from './mapped-items';

function guessSetColumns(table: Table): Field[] {
  const fields = table.columns.map((name, at): Field => ({
    name,
    role: 'ignore',
    sample: columnSample(table, at)[0] ?? '',
    column: at + 1,
  }));
  const names = table.hasHeader ? table.columns.map((name, at) => ({ at, ...readColumnName(name) })) : [];
  for (const { at, role: named } of names.toSorted((a, b) => a.rank - b.rank)) {
    const isFlag =
      named === 'target' && columnSample(table, at).every((text) => /^(\d+|true|false|yes|no)$/i.test(text));
    const role = isFlag ? 'answer' : named === 'domain' ? 'tag' : SET_ROLES.find((known) => known === named);
    if (role && (SHARED_ROLES.includes(role) || !fields.some((field) => field.role === role)))
      fields[at].role = role;
  }
  // Beside a right and a wrong translation, a "label" can only be a class.
  if (fields.some(({ role }) => role === 'contrastive'))
    for (const field of fields) if (field.role === 'answer' || field.role === 'item') field.role = 'tag';
  return fields;
}

export async function tableSet(table: Table, options: SetOptions): Promise<FoundSet> {
  const fields = withChosenRoles(guessSetColumns(table), options.roles);
  const notes = new Set<string>();
  const items = mappedItems(table.name, fields, (await collect(table.rows())).flat(), options, notes);
  return {
    name: stemOf(table.name),
    family: 'segue',
    items,
    format: table.format,
    files: [table.name],
    fields,
    notes,
  };
}
