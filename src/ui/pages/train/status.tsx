import { useEffect, useState, type ReactElement } from 'react';
import type { StudyRecord } from '../../../library/records';
import { Badge } from '../../components/Badge';
import { useLibrary } from '../../stores/library';
import { useRuns } from '../../stores/runs';
import { data } from '../../workers/data';

const BADGES = {
  waiting: ['Waiting', 'neutral'],
  running: ['Running', 'neutral'],
  elsewhere: ['Running in another tab', 'neutral'],
  paused: ['Paused', 'warning'],
  failed: ['Failed', 'error'],
  finished: ['Finished', 'success'],
} as const;
export type StudyStatus = keyof typeof BADGES;

const POLL_MILLISECONDS = 1_000;

export const canResume = (status: StudyStatus): boolean => status === 'paused' || status === 'failed';

export function useStudyStatus(study: StudyRecord): StudyStatus {
  const run = useRuns((runs) => runs[study.id]);
  const [locked, setLocked] = useState(false);
  // A finished study whose evaluation was deleted has work to do again.
  const evaluated = useLibrary(({ evaluations }) =>
    study.runs.every(({ evaluationId }) => evaluations.some(({ id }) => id === evaluationId)),
  );
  const finished = study.status === 'finished' && evaluated;
  const idle = !run?.active && !finished;

  // Polled, because a tab that is closed frees its lock without a word.
  useEffect(() => {
    if (!idle) return;
    const check = (): void => void data.isStudyRunning(study.id).then(setLocked, () => setLocked(false));
    const timer = setInterval(check, POLL_MILLISECONDS);
    check();
    return () => clearInterval(timer);
  }, [idle, study.id]);

  if (run?.active) return run.progress ? 'running' : 'waiting';
  if (finished) return 'finished';
  if (locked) return 'elsewhere';
  return study.status === 'failed' || run?.error ? 'failed' : 'paused';
}

export function StatusBadge({ status }: { status: StudyStatus }): ReactElement {
  const [text, tone] = BADGES[status];
  return <Badge tone={tone}>{text}</Badge>;
}
