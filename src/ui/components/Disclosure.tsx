import type { ReactElement, ReactNode } from 'react';
import {
  Button,
  Disclosure as AriaDisclosure,
  DisclosurePanel,
  type DisclosureProps,
} from 'react-aria-components';

interface Props extends Omit<DisclosureProps, 'children' | 'className'> {
  title: ReactNode;
  children: ReactNode;
}

export function Disclosure({ title, children, ...props }: Props): ReactElement {
  return (
    <AriaDisclosure {...props} className="disclosure">
      <Button slot="trigger" className="disclosure-button">
        <span className="chevron" aria-hidden />
        {title}
      </Button>
      <DisclosurePanel>
        <div className="disclosure-body stack">{children}</div>
      </DisclosurePanel>
    </AriaDisclosure>
  );
}
