import type { ReactElement } from 'react';
import type { StudyRecord } from '../../../library/records';
import { SyntheticBadge } from '../../components/Badge';
import { Card } from '../../components/Card';
import { Notice } from '../../components/Notice';
import { ProgressBar } from '../../components/ProgressBar';
import { useLab } from '../../stores/lab';
import { ReportSummary } from '../evaluate/EvaluationSummary';
import { useReport } from '../evaluate/use-report';
import { Answer } from './Answer';
import { Predictions } from './Predictions';

export function CompareStep({ study }: { study: StudyRecord }): ReactElement {
  const notebook = useLab((lab) => lab.notebook);
  const { value: report, error } = useReport(study.runs[0].evaluationId);
  if (error) return <Notice tone="error">{error}</Notice>;
  if (!report) return <ProgressBar label="Scoring" />;
  return (
    <>
      <div className="columns">
        <Card title="Predicted and measured" actions={<SyntheticBadge />}>
          <Predictions notebook={notebook} report={report} />
          <p className="small muted">
            Accuracy asks only about the pronoun. BLEU, from 0 to 100, counts the runs of words that whole
            translations share with the references, and a pronoun is one word of many.
          </p>
        </Card>
        <Card title="What do you make of it?">
          <Answer to="surprise" />
          <Answer to="bleu" />
        </Card>
      </div>
      <ReportSummary report={report} />
    </>
  );
}
