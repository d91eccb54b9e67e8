import type { ReactElement } from 'react';
import type { DataKind } from '../../../formats/detect-kind';
import { baseName } from '../../../formats/input-file';
import { CORPUS_ROLES, SET_ROLES, SHARED_ROLES, type Field, type Role } from '../../../formats/reading';
import { Select } from '../../components/Select';
import { ROLE_LABELS } from './labels';

interface Props {
  kind: DataKind;
  fields: Field[];
  onChange: (roles: Record<string, Role>) => void;
}

/** Every field's role after one is changed. Where only one field can have the role, the two change places. */
function withRole(fields: Field[], changed: Field, role: Role): Record<string, Role> {
  const holders = SHARED_ROLES.includes(role) ? [] : fields.filter((field) => field.role === role);
  const roles = Object.fromEntries(fields.map((field) => [field.name, field.role]));
  return { ...roles, ...(holders.length === 1 && { [holders[0].name]: changed.role }), [changed.name]: role };
}

/** The mapping step: what each column, or each of several line-aligned files, holds. */
export function FieldRoles({ kind, fields, onChange }: Props): ReactElement {
  const options = (kind === 'corpus' ? CORPUS_ROLES : SET_ROLES).map((id) => ({
    id,
    label: ROLE_LABELS[id],
  }));
  const isAmbiguous = new Set(fields.map(({ name }) => baseName(name))).size < fields.length;
  return (
    <div className="fields field-roles">
      {fields
        .filter(({ role, sample }) => role !== 'ignore' || sample !== '')
        .map((field) => (
          <div key={field.name} data-unused={field.role === 'ignore' || undefined}>
            <Select
              label={isAmbiguous ? field.name : baseName(field.name)}
              description={field.sample.slice(0, 120)}
              options={options}
              value={field.role}
              onChange={(role) => onChange(withRole(fields, field, role))}
            />
          </div>
        ))}
    </div>
  );
}
