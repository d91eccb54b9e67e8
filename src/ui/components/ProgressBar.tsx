import type { ReactElement, ReactNode } from 'react';
import { Label, ProgressBar as AriaProgressBar } from 'react-aria-components';

interface Props {
  label: ReactNode;
  /** From 0 to 1; absent while the amount of work is unknown. */
  fraction?: number;
  /** Shown in place of the percentage. */
  detail?: ReactNode;
}

export function ProgressBar({ label, fraction, detail }: Props): ReactElement {
  return (
    <AriaProgressBar
      className="progress"
      value={fraction}
      maxValue={1}
      isIndeterminate={fraction === undefined}
    >
      {({ percentage, valueText }) => (
        <>
          <Label>{label}</Label>
          <span className="progress-detail">{detail ?? valueText}</span>
          <div className="progress-track">
            <div
              className={fraction === undefined ? 'progress-fill progress-unknown' : 'progress-fill'}
              style={{ width: `${percentage ?? 30}%` }}
            />
          </div>
        </>
      )}
    </AriaProgressBar>
  );
}
