import type { ReactElement, ReactNode } from 'react';

/** Wraps a thead and tbody. It scrolls sideways on a phone. Give cells of figures the class `number`. */
export function DataTable({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div className="table-scroll" role="group" aria-label={label} tabIndex={0}>
      <table className="data-table" aria-label={label}>
        {children}
      </table>
    </div>
  );
}
