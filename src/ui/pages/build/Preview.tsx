import type { ReactElement, ReactNode } from 'react';
import { Notice } from '../../components/Notice';
import { ProgressBar } from '../../components/ProgressBar';
import type { Loaded } from '../../hooks';

/** What a step would do. The last answer stays, dimmed, while the next is worked out. */
export function Preview<T>({
  of,
  children,
}: {
  of: Loaded<T>;
  children: (value: T) => ReactNode;
}): ReactElement {
  return (
    <div className="stack step-preview" aria-busy={of.loading}>
      {of.error && <Notice tone="error">{of.error}</Notice>}
      {of.value === undefined ? of.loading && <ProgressBar label="Reading the corpus" /> : children(of.value)}
    </div>
  );
}
