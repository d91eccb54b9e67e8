import { memo, type ReactElement } from 'react';
import type { Languages } from '../../../corpus/documents';
import type { ModelRecord } from '../../../library/records';
import { DirectionChoice, modelOption } from '../../components/ModelFields';
import { Select } from '../../components/Select';

const NONE = 'none';

interface Props {
  usable: ModelRecord[];
  model: ModelRecord;
  second?: ModelRecord;
  onModel: (id: string) => void;
  onLanguages: (languages: Languages) => void;
  onSecond: (id?: string) => void;
}

export const ModelChoice = memo(function ModelChoice(props: Props): ReactElement {
  const { usable, model, second, onModel, onLanguages, onSecond } = props;
  return (
    <div className="inspector-models">
      <Select label="Model" options={usable.map(modelOption)} value={model.id} onChange={onModel} />
      <Select
        label="Compare with"
        options={[
          { id: NONE, label: 'No other' },
          ...usable.filter(({ id }) => id !== model.id).map(modelOption),
        ]}
        value={second?.id ?? NONE}
        onChange={(id) => onSecond(id === NONE ? undefined : id)}
      />
      <DirectionChoice model={model} onChange={onLanguages} />
    </div>
  );
});
