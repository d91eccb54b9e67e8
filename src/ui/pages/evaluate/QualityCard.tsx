import { useMemo, useState, type ReactElement } from 'react';
import { METRIC_LABELS, type MetricName } from '../../../metrics/quality';
import type { DiffQuery } from '../../../evaluation/report/examples';
import type { SliceKind } from '../../../evaluation/report/tables';
import type { CorpusSummary, Report } from '../../../evaluation/report/types';
import { Chart, ChartExport } from '../../charts/Chart';
import { qualityChart } from '../../charts/report-charts';
import { Card } from '../../components/Card';
import { Dialog } from '../../components/Dialog';
import { RadioGroup } from '../../components/RadioGroup';
import { DiffList } from './DiffList';

const MEANINGS: Record<MetricName, string> = {
  bleu: 'BLEU counts the runs of one to four words that a translation shares with the reference.',
  chrf: 'chrF counts the runs of one to six characters that a translation shares with the reference.',
  'chrf++': 'chrF++ counts the runs of characters, and of one or two words, shared with the reference.',
  ter: 'TER counts the edits, for every 100 words, that turn a translation into the reference.',
};

export function describeLengthBins({ lengths: { median, deviation, of } }: CorpusSummary): string {
  return `Bins end at the median length of the ${of} (${median} words), and 2 and 4 standard deviations (${deviation.toFixed(1)}) above it.`;
}

export function QualityCard({
  report,
  corpus,
}: {
  report: Report;
  corpus: CorpusSummary;
}): ReactElement | null {
  const { metrics } = report.settings;
  const [chosen, setMetric] = useState<MetricName>();
  const [by, setBy] = useState<SliceKind | 'all'>('all');
  const [listed, setListed] = useState<Partial<DiffQuery>>();
  const metric = metrics.find((name) => name === chosen) ?? metrics[0];
  const chart = useMemo(() => {
    const kind = by === 'all' ? undefined : by;
    return qualityChart(report, corpus, metric, kind, ({ id }, label) =>
      setListed({
        dataId: corpus.id,
        secondId: id,
        show: 'all',
        slice: kind && label !== undefined ? { kind, label } : undefined,
      }),
    );
  }, [report, corpus, metric, by]);
  if (chart.groups[0].bars.length === 0) return null;

  const hasDomains = report.systems.some((system) => system.corpus?.domains.length);
  return (
    <Card title="Translation quality" description={MEANINGS[metric]} actions={<ChartExport chart={chart} />}>
      <div className="chart-controls">
        {metrics.length > 1 && (
          <RadioGroup
            label="Metric"
            options={metrics.map((id) => ({ id, label: METRIC_LABELS[id] }))}
            value={metric}
            onChange={setMetric}
          />
        )}
        <RadioGroup<typeof by>
          label="Sentences"
          options={[
            { id: 'all', label: 'All' },
            { id: 'lengths', label: 'By length' },
            ...(hasDomains ? [{ id: 'domains', label: 'By domain' } as const] : []),
          ]}
          value={by}
          onChange={setBy}
        />
      </div>
      <Chart chart={chart} />
      <p className="muted small">
        Whiskers are 95% intervals
        {report.systems.length > 1 && '; stars mark a significant difference from the first system'}.{' '}
        {by === 'lengths' && describeLengthBins(corpus)}
      </p>
      {listed && (
        <Dialog
          wide
          title={listed.slice ? `Sentences: ${listed.slice.label}` : 'Sentences'}
          onClose={() => setListed(undefined)}
        >
          <DiffList report={report} start={listed} />
        </Dialog>
      )}
    </Card>
  );
}
