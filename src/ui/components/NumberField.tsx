import type { ReactElement } from 'react';
import { Input, NumberField as AriaNumberField, type NumberFieldProps } from 'react-aria-components';
import { FieldText, type FieldTextProps } from './FieldText';

type Props = FieldTextProps & Omit<NumberFieldProps, 'children' | 'className'> & { placeholder?: string };

/** An empty field is NaN. */
export function NumberField({ label, hideLabel, description, placeholder, ...props }: Props): ReactElement {
  return (
    <AriaNumberField isWheelDisabled {...props} className="field">
      <FieldText {...{ label, hideLabel, description }}>
        <Input className="control" placeholder={placeholder} />
      </FieldText>
    </AriaNumberField>
  );
}
