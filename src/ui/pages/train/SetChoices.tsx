import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { SetRecord } from '../../../study/records';
import { SyntheticBadge } from '../../components/Badge';
import { Checkbox } from '../../components/Checkbox';
import { Term } from '../../components/Term';
import { plural } from '../../format';
import { MEANINGS } from '../../glossary';

interface Props {
  sets: SetRecord[];
  value: string[];
  onChange: (setIds: string[]) => void;
}

export function SetChoices({ sets, value, onChange }: Props): ReactElement {
  return (
    <fieldset className="field set-choices">
      <legend className="field-label">
        <Term meaning={MEANINGS.contrastiveSet}>Contrastive sets</Term>
      </legend>
      {sets.map(({ id, name, items, languages, synthetic }) => (
        <Checkbox
          key={id}
          isSelected={value.includes(id)}
          onChange={(chosen) => onChange(chosen ? [...value, id] : value.filter((other) => other !== id))}
        >
          {name}{' '}
          <span className="small muted">
            {plural(items, 'item')}
            {languages && `, ${languages.source}–${languages.target}`}
          </span>{' '}
          {synthetic && <SyntheticBadge />}
        </Checkbox>
      ))}
      {value.length === 0 && (
        <p className="field-description">
          Without one, the result has translation quality and context sensitivity, but no contrastive
          accuracy. <Link href="/data">Import a set on the Data page</Link>.
        </p>
      )}
    </fieldset>
  );
}
