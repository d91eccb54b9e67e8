import type { ReactElement } from 'react';
import { formatDuration } from '../format';
import type { Job } from '../use-job';
import { Button } from './Button';
import { Notice } from './Notice';
import { ProgressBar } from './ProgressBar';

/** A job's progress with its Cancel button, or why it failed. */
export function JobStatus({ job, label }: { job: Job; label: string }): ReactElement | null {
  if (job.error) return <Notice tone="error">{job.error}</Notice>;
  if (!job.pending) return null;
  const { fraction, secondsLeft = NaN } = job;
  return (
    <div className="job-status">
      <ProgressBar
        label={label}
        fraction={fraction}
        detail={Number.isFinite(secondsLeft) ? `${formatDuration(secondsLeft)} left` : undefined}
      />
      <Button size="small" onPress={job.cancel}>
        Cancel
      </Button>
    </div>
  );
}
