import type { ReactElement, ReactNode } from 'react';

const SIGNS = { info: 'i', success: '✓', warning: '!', error: '✕' };

interface Props {
  tone?: keyof typeof SIGNS;
  title?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = 'info', title, children }: Props): ReactElement {
  return (
    <div className={`notice notice-${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <span className="notice-sign" aria-hidden>
        {SIGNS[tone]}
      </span>
      <div className="notice-body">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
    </div>
  );
}
