import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { plural } from '../../../base/wording';
import type { SetRecord } from '../../../library/records';
import { SyntheticBadge } from '../../components/Badge';
import { CheckboxGroup } from '../../components/CheckboxGroup';
import { Term } from '../../components/Term';
import { MEANINGS } from '../../glossary';

interface Props {
  sets: SetRecord[];
  value: string[];
  onChange: (setIds: string[]) => void;
}

export function SetChoices({ sets, value, onChange }: Props): ReactElement {
  const options = sets.map(({ id, name, items, languages, synthetic }) => ({
    id,
    label: (
      <>
        {name}{' '}
        <span className="small muted">
          {plural(items, 'item')}
          {languages && `, ${languages.source}–${languages.target}`}
        </span>{' '}
        {synthetic && <SyntheticBadge />}
      </>
    ),
  }));
  return (
    <CheckboxGroup
      {...{ options, value, onChange }}
      label={<Term meaning={MEANINGS.contrastiveSet}>Contrastive sets</Term>}
      description={
        value.length === 0 && (
          <>
            Without one, the result has translation quality and context sensitivity, but no contrastive
            accuracy. <Link href="/data">Import a set on the Data page</Link>.
          </>
        )
      }
    />
  );
}
