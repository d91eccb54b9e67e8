import { useMemo, useState, type ReactElement } from 'react';
import { labelOf, ACCURACY_NAMES, tagsOf, type AccuracyKind } from '../../../evaluation/report/tables';
import type { Report, SystemReport } from '../../../evaluation/report/types';
import { Chart, ChartExport } from '../../charts/Chart';
import { accuracyChart, MAX_GROUPS, preferenceChart } from '../../charts/report-charts';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { Dialog } from '../../components/Dialog';
import { RadioGroup } from '../../components/RadioGroup';
import { Select } from '../../components/Select';
import { ItemList } from './ItemList';

const KINDS: { id: AccuracyKind; label: string; question: string }[] = [
  {
    id: 'contrastive',
    label: 'Picks',
    question: 'Shown a right translation and wrong ones, does a system prefer the right one?',
  },
  {
    id: 'generative',
    label: 'Writes',
    question: 'Left to translate by itself, does a system write the right form?',
  },
];

export function AccuracyCard({ report }: { report: Report }): ReactElement {
  const { systems } = report;
  const [choice, setChoice] = useState<{ setId?: string; kind?: AccuracyKind; tag?: string }>({});
  const [listed, setListed] = useState<{ systemId?: string; label?: string }>();

  const sets = report.sets.filter(({ id }) =>
    systems.some(({ sets }) => sets[id].contrastive ?? sets[id].generative ?? sets[id].preferences),
  );
  const set = sets.find(({ id }) => id === choice.setId) ?? sets[0];
  const kinds = KINDS.filter(({ id }) => systems.some((system) => system.sets[set.id][id]));
  const kind = kinds.find(({ id }) => id === choice.kind) ?? kinds.at(0);
  const tags = kind ? tagsOf(systems, set, kind.id) : [];
  const tag = tags.find((name) => name === choice.tag) ?? tags.at(0);

  const chart = useMemo(() => {
    const list = ({ id }: SystemReport, label?: string): void => setListed({ systemId: id, label });
    return kind ? accuracyChart(report, set, kind.id, tag, list) : preferenceChart(report, set, list);
  }, [report, set, kind, tag]);

  return (
    <Card
      title={kind ? ACCURACY_NAMES[kind.id] : 'Preferences'}
      description={
        kind?.question ?? 'This set has no right answers. It shows which candidate a system prefers.'
      }
      actions={<ChartExport chart={chart} />}
    >
      <div className="chart-controls">
        {sets.length > 1 && (
          <Select
            label="Set"
            options={sets.map((one) => ({ id: one.id, label: labelOf(one) }))}
            value={set.id}
            onChange={(setId) => setChoice({ ...choice, setId })}
          />
        )}
        {kind && kinds.length > 1 && (
          <RadioGroup
            label="What the system"
            options={kinds}
            value={kind.id}
            onChange={(id) => setChoice({ ...choice, kind: id })}
          />
        )}
        {tags.length > 1 && (
          <Select
            label="By"
            options={tags.map((id) => ({ id, label: id }))}
            value={tag ?? null}
            onChange={(id) => setChoice({ ...choice, tag: id })}
          />
        )}
      </div>
      <Chart chart={chart} />
      <div className="chart-foot">
        <p className="muted small">
          Whiskers are 95% intervals
          {systems.length > 1 && '; stars mark a significant difference from the first system'}.
          {chart.groups.length > MAX_GROUPS && ` Only the ${MAX_GROUPS} largest groups are drawn.`}
        </p>
        <Button size="small" onPress={() => setListed({})}>
          List the items
        </Button>
      </div>
      {listed && (
        <Dialog wide title={`Items of ${labelOf(set)}`} onClose={() => setListed(undefined)}>
          <ItemList report={report} set={set} kind={kind?.id ?? 'contrastive'} tag={tag} start={listed} />
        </Dialog>
      )}
    </Card>
  );
}
