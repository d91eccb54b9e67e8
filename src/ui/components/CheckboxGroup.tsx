import type { ReactElement, ReactNode } from 'react';
import { Checkbox } from './Checkbox';

interface Props {
  label: ReactNode;
  options: { id: string; label: ReactNode }[];
  value: string[];
  onChange: (ids: string[]) => void;
  description?: ReactNode;
}

export function CheckboxGroup({ label, options, value, onChange, description }: Props): ReactElement {
  return (
    <fieldset className="field checkboxes">
      <legend className="field-label">{label}</legend>
      {options.map(({ id, label: text }) => (
        <Checkbox
          key={id}
          isSelected={value.includes(id)}
          onChange={(chosen) => onChange(chosen ? [...value, id] : value.filter((other) => other !== id))}
        >
          {text}
        </Checkbox>
      ))}
      {description && <p className="field-description">{description}</p>}
    </fieldset>
  );
}
