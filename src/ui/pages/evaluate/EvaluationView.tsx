import { useState, type ReactElement } from 'react';
import { useLocation } from 'wouter';
import type { EvaluationRecord } from '../../../library/records';
import { DEFAULT_REPORT_SETTINGS, type Report } from '../../../evaluation/report/types';
import { testDataOf } from '../../charts/report-charts';
import { systemColour } from '../../colours';
import { SyntheticBadge } from '../../components/Badge';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { Dialog } from '../../components/Dialog';
import { Disclosure } from '../../components/Disclosure';
import { Notice } from '../../components/Notice';
import { Page } from '../../components/Page';
import { ProgressBar } from '../../components/ProgressBar';
import { RecordActions } from '../../components/RecordActions';
import { Swatch } from '../../components/Swatch';
import { Tabs } from '../../components/Tabs';
import { setMetricSettings, useMetricSettings } from '../../stores/metric-settings';
import { DiffList, translatorsOf } from './DiffList';
import { hasSetResults, ReportSummary } from './EvaluationSummary';
import { MetricSettings } from './MetricSettings';
import { OutsideForm } from './OutsideForm';
import { QualityCard } from './QualityCard';
import { ScoreTables, SetBreakdown, SliceTable } from './ReportTables';
import { ReverseScores } from './ReverseScores';
import { useReport } from './use-report';

function Systems({ report }: { report: Report }): ReactElement {
  return (
    <Card title="Systems">
      <dl className="system-list">
        {report.systems.map(({ id, name, description, fromFiles, sets }, index) => (
          <div key={id}>
            <dt>
              <Swatch colour={systemColour(index)} />
              {name}
            </dt>
            <dd className="row muted small">
              {description}
              {fromFiles && Object.values(sets).some((set) => set.contrastive ?? set.preferences) && (
                <ReverseScores evaluationId={report.id} system={{ id, name }} />
              )}
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

function Details({ report }: { report: Report }): ReactElement {
  const { corpus, sets, systems } = report;
  const tabs = [
    {
      id: 'scores',
      title: 'Scores',
      content: (
        <>
          <ScoreTables report={report} />
          <Systems report={report} />
        </>
      ),
    },
    hasSetResults(report) && {
      id: 'classes',
      title: 'Classes',
      content: sets.map((set) => <SetBreakdown key={set.id} report={report} set={set} />),
    },
    corpus &&
      systems.some((system) => system.corpus?.lengths.length) && {
        id: 'slices',
        title: 'Domains and lengths',
        content: (
          <>
            {hasSetResults(report) && <QualityCard report={report} corpus={corpus} />}
            <SliceTable report={report} corpus={corpus} kind="domains" />
            <SliceTable report={report} corpus={corpus} kind="lengths" />
          </>
        ),
      },
    testDataOf(report).some(({ id }) => translatorsOf(report, id).length > 0) && {
      id: 'sentences',
      title: 'Sentences',
      content: (
        <Card
          title="Translations, word by word"
          description="Each comes after its context. Gain is the change in the sentence’s chrF."
        >
          <DiffList report={report} />
        </Card>
      ),
    },
  ];
  return <Tabs label="Details" tabs={tabs.flatMap((tab) => tab || [])} />;
}

export function EvaluationView({ record }: { record: EvaluationRecord }): ReactElement {
  const [, navigate] = useLocation();
  const changes = useMetricSettings(record.id);
  const settings = { ...DEFAULT_REPORT_SETTINGS, ...changes };
  const isChanged = JSON.stringify(settings) !== JSON.stringify(DEFAULT_REPORT_SETTINGS);
  const [adding, setAdding] = useState(false);
  const { value: report, error, loading } = useReport(record.id, changes);
  return (
    <Page
      title={record.name}
      badges={report && testDataOf(report).some(({ synthetic }) => synthetic) && <SyntheticBadge />}
      actions={
        <>
          <Button size="small" onPress={() => setAdding(true)}>
            Add a system
          </Button>
          <RecordActions collection="evaluations" record={record} onDeleted={() => navigate('/evaluate')} />
        </>
      }
    >
      {error && <Notice tone="error">{error}</Notice>}
      {!report && !error && <ProgressBar label="Scoring" />}
      {report && (
        <div className="stack report" aria-busy={loading}>
          <ReportSummary report={report} />
          <Disclosure title={isChanged ? 'Metric settings (changed)' : 'Metric settings'}>
            <MetricSettings
              report={report}
              settings={settings}
              onChange={(more) => setMetricSettings(record.id, { ...changes, ...more })}
            />
            {isChanged && (
              <div className="row">
                <Button size="small" onPress={() => setMetricSettings(record.id, undefined)}>
                  Back to the defaults
                </Button>
              </div>
            )}
          </Disclosure>
          <Details report={report} />
        </div>
      )}
      {adding && (
        <Dialog wide title="Add a system from files" onClose={() => setAdding(false)}>
          <OutsideForm evaluation={record} onDone={() => setAdding(false)} />
        </Dialog>
      )}
    </Page>
  );
}
