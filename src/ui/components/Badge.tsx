import type { ReactElement, ReactNode } from 'react';

interface Props {
  tone?: 'neutral' | 'context' | 'success' | 'warning' | 'error';
  children: ReactNode;
}

export function Badge({ tone = 'neutral', children }: Props): ReactElement {
  return <span className={`badge badge-${tone}`}>{children}</span>;
}

/** Marks generated data, and figures measured on it. */
export function SyntheticBadge(): ReactElement {
  return <Badge tone="warning">synthetic</Badge>;
}
