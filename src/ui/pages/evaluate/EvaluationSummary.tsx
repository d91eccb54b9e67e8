import type { ReactElement } from 'react';
import type { Report } from '../../../evaluation/report/types';
import { Notice } from '../../components/Notice';
import { ProgressBar } from '../../components/ProgressBar';
import { AccuracyCard } from './AccuracyCard';
import { QualityCard } from './QualityCard';
import { SensitivityCard } from './SensitivityCard';
import { useReport } from './use-report';
import './evaluate.css';

function Notes({ notes }: Pick<Report, 'notes'>): ReactElement[] {
  return [true, false].flatMap((caution) => {
    const shown = notes.filter((note) => note.caution === caution);
    if (shown.length === 0) return [];
    const title = caution ? 'Why the figures are what they are' : 'How to read this';
    return (
      <Notice key={title} tone={caution ? 'warning' : 'info'} title={title}>
        <ul className="report-notes">
          {shown.map(({ text }) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </Notice>
    );
  });
}

export function hasSetResults({ systems }: Report): boolean {
  return systems.some(({ sets }) =>
    Object.values(sets).some((set) => set.contrastive ?? set.generative ?? set.preferences),
  );
}

/** The result in a sentence, the two main charts, and what explains them. */
export function ReportSummary({ report }: { report: Report }): ReactElement {
  const { systems, corpus } = report;
  const sensitive = systems.some((system) =>
    [system.corpus, ...Object.values(system.sets)].some((result) => result?.changed),
  );
  // The notes fill the room beside a chart of accuracy by class, which is tall.
  const notesBeside = hasSetResults(report) || !sensitive;
  return (
    <>
      <p className="report-reading">{report.reading}</p>
      <div className="columns report-charts">
        {hasSetResults(report) ? (
          <AccuracyCard report={report} />
        ) : (
          corpus && <QualityCard report={report} corpus={corpus} />
        )}
        <div className="stack">
          {sensitive && <SensitivityCard report={report} />}
          {notesBeside && <Notes notes={report.notes} />}
        </div>
      </div>
      {!notesBeside && <Notes notes={report.notes} />}
    </>
  );
}

/** For any page that has an evaluation to show, such as that of a finished study. */
export function EvaluationSummary({ evaluationId }: { evaluationId: string }): ReactElement {
  const { value: report, error } = useReport(evaluationId);
  if (error) return <Notice tone="error">{error}</Notice>;
  return report ? <ReportSummary key={report.id} report={report} /> : <ProgressBar label="Scoring" />;
}
