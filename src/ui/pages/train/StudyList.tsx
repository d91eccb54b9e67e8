import type { ReactElement } from 'react';
import type { StudyRecord } from '../../../library/records';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { Notice } from '../../components/Notice';
import { formatDate } from '../../format';
import { useQuickStart } from '../../quick-start';
import { useStudyStatus } from './status';
import { StudyLine } from './StudyControls';

function StudyRow({ study }: { study: StudyRecord }): ReactElement {
  const status = useStudyStatus(study);
  return (
    <li>
      <StudyLine {...{ study, status }} base="/train">
        {formatDate(study.createdAt)}
      </StudyLine>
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
