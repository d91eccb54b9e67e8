import { useState, type ReactElement, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Watch } from '../../../jobs/corpus-tools/common';
import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import { ProgressBar } from '../../components/ProgressBar';
import { TextField } from '../../components/TextField';
import { formatDuration } from '../../format';
import { refreshLibrary } from '../../stores/library';
import { useJob, type Job } from './use-job';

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

interface SaveProps {
  kind: 'corpus' | 'set';
  suggestedName: string;
  isDisabled?: boolean;
  save: (name: string, ...watch: Watch) => Promise<{ id: string }>;
  onSaved?: () => void;
  /** Further buttons. */
  children?: ReactNode;
}

/** Names and stores the result of a step, and then opens it. */
export function SaveAs({
  kind,
  suggestedName,
  isDisabled,
  save,
  onSaved,
  children,
}: SaveProps): ReactElement {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState<string>();
  const name = typed ?? suggestedName;
  const job = useJob(
    (...watch) => save(name, ...watch),
    async ({ id }) => {
      await refreshLibrary();
      navigate(`/data/${kind}/${id}`);
      onSaved?.();
    },
  );
  return (
    <>
      <div className="inline-form">
        <TextField label={`Name of the new ${kind}`} maxLength={120} value={name} onChange={setTyped} />
        <Button variant="primary" isDisabled={isDisabled} isPending={job.pending} onPress={job.run}>
          Save
        </Button>
        {children}
      </div>
      <JobStatus job={job} label="Saving" />
    </>
  );
}
