import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { StudyRecord } from '../../../study/records';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { Notice } from '../../components/Notice';
import { formatDate } from '../../format';
import { useQuickStart } from '../../quick-start';
import { resumeStudy } from '../../stores/runs';
import { canResume, StatusBadge, useStudyStatus } from './status';

function StudyRow({ study }: { study: StudyRecord }): ReactElement {
  const status = useStudyStatus(study);
  return (
    <li className="heading">
      <div>
        <Link href={`/train/${study.id}`}>{study.name}</Link>
        <div className="row small muted">
          {formatDate(study.createdAt)} <StatusBadge status={status} />
        </div>
      </div>
      {canResume(status) && (
        <Button size="small" aria-label={`Resume ${study.name}`} onPress={() => resumeStudy(study.id)}>
          Resume
        </Button>
      )}
    </li>
  );
}

export function StudyList({ studies }: { studies: StudyRecord[] }): ReactElement {
  const { train } = useQuickStart();
  return (
    <Card title="Your studies">
      {studies.length > 0 ? (
        <ul className="study-list">
          {studies.map((study) => (
            <StudyRow key={study.id} study={study} />
          ))}
        </ul>
      ) : (
        <>
          <p className="muted">
            None yet. The quick start is a good first one: two tiny models learn to translate “it” into
            German.
          </p>
          {train.error && <Notice tone="error">{train.error}</Notice>}
          <Button isPending={train.pending} onPress={() => train.run()}>
            Run the quick start
          </Button>
        </>
      )}
    </Card>
  );
}
