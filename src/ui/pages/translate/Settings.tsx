import { memo, type ReactElement } from 'react';
import { range } from '../../../base/collections';
import { MAX_CONTEXT_SIZE, type Scene } from '../../../inspector/scene';
import { DEFAULT_BEAM, MAX_BEAM } from '../../../library/settings';
import { Checkbox } from '../../components/Checkbox';
import { Disclosure } from '../../components/Disclosure';
import { NumberField } from '../../components/NumberField';
import { RadioGroup } from '../../components/RadioGroup';

interface Props extends Pick<Scene, 'lines' | 'beam'> {
  /** Absent where no model reads context. */
  contextSize?: number;
  onChange: (changes: Scene) => void;
}

export const Settings = memo(function Settings({ contextSize, lines, beam, onChange }: Props): ReactElement {
  return (
    <>
      {contextSize !== undefined && (
        <RadioGroup
          label="Sentences of context"
          options={[...new Set([...range(MAX_CONTEXT_SIZE + 1), contextSize])].map((n) => ({
            id: `${n}`,
            label: `${n}`,
          }))}
          value={String(contextSize)}
          onChange={(size) => onChange({ contextSize: Number(size) })}
        />
      )}
      <Disclosure title="More settings">
        <Checkbox isSelected={!!lines} onChange={(ticked) => onChange({ lines: ticked, chosen: undefined })}>
          Each line is one sentence
        </Checkbox>
        <NumberField
          label="Beam size"
          description="How many partial translations the search keeps."
          minValue={1}
          maxValue={MAX_BEAM}
          step={1}
          value={beam ?? DEFAULT_BEAM}
          onChange={(size) => onChange({ beam: Number.isNaN(size) ? undefined : size })}
        />
      </Disclosure>
    </>
  );
});
