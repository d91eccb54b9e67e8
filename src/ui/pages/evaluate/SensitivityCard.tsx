import { useMemo, useState, type ReactElement } from 'react';
import type { DiffQuery } from '../../../evaluation/report/examples';
import type { Report } from '../../../evaluation/report/types';
import { Chart, ChartExport } from '../../charts/Chart';
import { sensitivityChart, type SensitivityMeasure } from '../../charts/report-charts';
import { Card } from '../../components/Card';
import { Dialog } from '../../components/Dialog';
import { RadioGroup } from '../../components/RadioGroup';
import { Term } from '../../components/Term';
import { DiffList } from './DiffList';

const CXMI =
  'Conditional cross-mutual information: how much context raises the log-probability that the model gives the reference translation. At 0 context makes no difference; below 0 it misleads.';

export function SensitivityCard({ report }: { report: Report }): ReactElement {
  const [unit, setUnit] = useState<Exclude<SensitivityMeasure, 'changed'>>('perToken');
  const [listed, setListed] = useState<Partial<DiffQuery>>();
  const [changed, cxmi] = useMemo(
    () => [
      sensitivityChart(report, 'changed', ({ id }, dataId) =>
        setListed({ dataId, firstId: null, secondId: id, show: 'changed' }),
      ),
      sensitivityChart(report, unit, ({ id }, dataId) =>
        setListed({ dataId, firstId: null, secondId: id, show: 'all', order: 'cxmi' }),
      ),
    ],
    [report, unit],
  );
  return (
    <Card
      title="Context sensitivity"
      description="Take a system’s context away: how many of its translations change, for better or worse?"
      actions={<ChartExport chart={changed} />}
    >
      <Chart chart={changed} />
      {cxmi.groups.length > 0 && (
        <>
          <div className="heading chart-divider">
            <h3>
              <Term meaning={CXMI}>CXMI</Term>: does context help?
            </h3>
            <div className="row">
              <RadioGroup
                label="CXMI for each"
                hideLabel
                options={[
                  { id: 'perToken', label: 'Token' },
                  { id: 'perSentence', label: 'Sentence' },
                ]}
                value={unit}
                onChange={setUnit}
              />
              <ChartExport chart={cxmi} />
            </div>
          </div>
          <Chart chart={cxmi} />
        </>
      )}
      {listed && (
        <Dialog wide title="What context changes" onClose={() => setListed(undefined)}>
          <DiffList report={report} start={listed} />
        </Dialog>
      )}
    </Card>
  );
}
