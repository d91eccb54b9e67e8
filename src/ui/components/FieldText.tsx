import type { ReactElement, ReactNode } from 'react';
import { FieldError, Label, Text } from 'react-aria-components';

export interface FieldTextProps {
  label: ReactNode;
  /** Leaves the label to screen readers. */
  hideLabel?: boolean;
  description?: ReactNode;
}

/** The label above a control, and the help and error below it. */
export function FieldText(props: FieldTextProps & { children: ReactNode }): ReactElement {
  return (
    <>
      <Label className={props.hideLabel ? 'visually-hidden' : 'field-label'}>{props.label}</Label>
      {props.children}
      {props.description && (
        <Text slot="description" className="field-description">
          {props.description}
        </Text>
      )}
      <FieldError className="field-error" />
    </>
  );
}
