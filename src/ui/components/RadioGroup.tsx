import type { ReactElement } from 'react';
import { Radio, RadioGroup as AriaRadioGroup } from 'react-aria-components';
import { FieldText, type FieldTextProps } from './FieldText';
import type { Option } from './Select';

interface RadioGroupProps<Id extends string> extends FieldTextProps {
  options: readonly Option<Id>[];
  value: Id;
  onChange: (id: Id) => void;
  isDisabled?: boolean;
}

/** A few choices side by side: tiles where they have descriptions, and otherwise one compact strip. */
export function RadioGroup<Id extends string>(props: RadioGroupProps<Id>): ReactElement {
  const { label, hideLabel, description, options, onChange, ...rest } = props;
  return (
    <AriaRadioGroup
      {...rest}
      className="field"
      orientation="horizontal"
      onChange={(id) => onChange(id as Id)}
    >
      <FieldText {...{ label, hideLabel, description }}>
        <div className={options.some((option) => option.description) ? 'radio-tiles' : 'radio-strip'}>
          {options.map((option) => (
            <Radio key={option.id} value={option.id} className="radio">
              <span className="radio-label">{option.label}</span>
              {option.description && <span className="field-description">{option.description}</span>}
            </Radio>
          ))}
        </div>
      </FieldText>
    </AriaRadioGroup>
  );
}
