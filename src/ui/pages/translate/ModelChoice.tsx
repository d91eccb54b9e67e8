import { memo, type ReactElement } from 'react';
import { schemeName } from '../../../corpus/scheme';
import { findReadyMade } from '../../../library/ready-made/catalogue';
import type { ModelRecord } from '../../../library/records';
import { Select, type Option } from '../../components/Select';
import { formatDate } from '../../format';

const NONE = 'none';

interface Props {
  usable: ModelRecord[];
  model: ModelRecord;
  second?: ModelRecord;
  onModel: (id: string) => void;
  onSecond: (id?: string) => void;
}

function optionOf({ id, name, scheme, languages, createdAt }: ModelRecord): Option<string> {
  const pair = languages && `${languages.source}→${languages.target}`;
  const origin = findReadyMade(id) ? 'ready-made' : formatDate(createdAt);
  return { id, label: name, description: [pair, schemeName(scheme), origin].filter(Boolean).join(' · ') };
}

export const ModelChoice = memo(function ModelChoice(props: Props): ReactElement {
  const { usable, model, second, onModel, onSecond } = props;
  return (
    <div className="inspector-models">
      <Select label="Model" options={usable.map(optionOf)} value={model.id} onChange={onModel} />
      <Select
        label="Compare with"
        options={[{ id: NONE, label: 'No other' }, ...usable.filter((one) => one !== model).map(optionOf)]}
        value={second?.id ?? NONE}
        onChange={(id) => onSecond(id === NONE ? undefined : id)}
      />
    </div>
  );
});
