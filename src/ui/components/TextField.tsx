import type { ReactElement } from 'react';
import { Input, TextArea, TextField as AriaTextField, type TextFieldProps } from 'react-aria-components';
import { FieldText, type FieldTextProps } from './FieldText';

interface Props extends FieldTextProps, Omit<TextFieldProps, 'children' | 'className'> {
  placeholder?: string;
  /** Makes it a text area of this many lines. */
  rows?: number;
}

export function TextField({
  label,
  hideLabel,
  description,
  placeholder,
  rows,
  ...props
}: Props): ReactElement {
  const control = { className: 'control', placeholder, dir: 'auto' };
  return (
    <AriaTextField {...props} className="field">
      <FieldText {...{ label, hideLabel, description }}>
        {rows ? <TextArea {...control} rows={rows} /> : <Input {...control} />}
      </FieldText>
    </AriaTextField>
  );
}
