import type { ReactElement, ReactNode } from 'react';
import { Checkbox as AriaCheckbox, type CheckboxProps } from 'react-aria-components';

type Props = Omit<CheckboxProps, 'children' | 'className'> & { children: ReactNode };

export function Checkbox({ children, ...props }: Props): ReactElement {
  return (
    <AriaCheckbox {...props} className="checkbox">
      <span className="checkbox-box" aria-hidden />
      <span>{children}</span>
    </AriaCheckbox>
  );
}
