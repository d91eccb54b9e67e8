/** What the pages and lists of studies share. */
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import type { StudyRecord } from '../../../library/records';
import { SyntheticBadge } from '../../components/Badge';
import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import type { Action } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { resumeStudy, useRuns } from '../../stores/runs';
import { canResume, StatusBadge, type StudyStatus } from './status';

interface Props {
  study: StudyRecord;
  status: StudyStatus;
}

export function StudyBadges({ study, status }: Props): ReactElement {
  const corpus = useLibrary(({ corpora }) => corpora.find(({ id }) => id === study.corpusId));
  return (
    <span className="row" role="status">
      <StatusBadge status={status} />
      {corpus?.synthetic && <SyntheticBadge />}
    </span>
  );
}

/** One button for both, so that it keeps the focus. */
export function PauseOrResume({ study, status, pause }: Props & { pause: Action<[]> }): ReactElement {
  const idle = canResume(status);
  return (
    <Button
      variant={idle ? 'primary' : 'secondary'}
      isPending={pause.pending}
      onPress={() => (idle ? resumeStudy(study.id) : pause.run())}
    >
      {idle ? 'Resume' : 'Pause'}
    </Button>
  );
}

export function StudyFailure({ study, status }: Props): ReactElement | null {
  const error = useRuns((runs) => runs[study.id]?.error) ?? study.error;
  if (status !== 'failed') return null;
  return (
    <Notice tone="error" title="The study stopped. Resume goes on from its last checkpoint.">
      {error}
    </Notice>
  );
}

/** A study in a list: a link to its page under `base`, and `children` before its status. */
export function StudyLine({
  study,
  status,
  base,
  children,
}: Props & { base: string; children: ReactNode }): ReactElement {
  return (
    <div className="heading">
      <div>
        <Link href={`${base}/${study.id}`}>{study.name}</Link>
        <div className="row small muted">
          {children} <StatusBadge status={status} />
        </div>
      </div>
      {canResume(status) && (
        <Button size="small" aria-label={`Resume ${study.name}`} onPress={() => resumeStudy(study.id)}>
          Resume
        </Button>
      )}
    </div>
  );
}
