import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { formatCount, plural } from '../../../base/wording';
import type { Analysis, WordGain } from '../../../inspector/analysis';
import { oneClass } from '../../../studies/diagnoses';
import type { ModelRecord } from '../../../library/records';
import { sentenceScene, type Scene } from '../../../inspector/scene';
import type { BarChart } from '../../charts/bar-chart';
import { Chart, ChartExport } from '../../charts/Chart';
import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import { RadioGroup } from '../../components/RadioGroup';
import { Term } from '../../components/Term';
import { MEANINGS } from '../../glossary';
import { distanceChart, sizeChart, type Measure } from './analysis-charts';
import { Meter } from './Probabilities';
import { formatGain } from './ShadedWords';

interface Props {
  analysis: Analysis;
  model: ModelRecord;
  onOpen: (scene: Scene) => void;
}

function Figure({ chart, children }: { chart: BarChart; children?: ReactNode }): ReactElement {
  return (
    <section className="field" aria-label={chart.title}>
      <div className="heading">
        <h3>{chart.title}</h3>
        <ChartExport chart={chart} />
      </div>
      {children}
      <Chart chart={chart} />
    </section>
  );
}

function WordGains({ analysis: { words, usualSize }, model, onOpen }: Props): ReactElement {
  const open = ({ example: { source, context } }: WordGain): void =>
    onOpen({
      ...sentenceScene(source, context.source, context.target),
      model: model.id,
      languages: model.languages,
    });
  const title = 'Words that gain most from context';
  return (
    <section className="field">
      <h3>{title}</h3>
      {words.length === 0 ? (
        <p className="muted">No word that occurs three times or more gains enough to tell from noise.</p>
      ) : (
        <table className="meters" aria-label={title}>
          <thead>
            <tr>
              <th>Word</th>
              <th className="with-context">
                Mean <Term meaning={MEANINGS.pcxmi}>P-CXMI</Term>
              </th>
              <th>With {plural(usualSize, 'sentence')} of context</th>
            </tr>
          </thead>
          <tbody>
            {words.map((gain) => (
              <tr key={gain.word}>
                <th scope="row" dir="auto">
                  {gain.word}
                </th>
                <td className="with-context">
                  <Meter share={gain.pcxmi / words[0].pcxmi}>{formatGain(gain.pcxmi)}</Meter>
                </td>
                <td>
                  <Button size="small" variant="quiet" onPress={() => open(gain)}>
                    Inspect the best of {formatCount(gain.count)}
                  </Button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

export function AnalysisView(props: Props): ReactElement {
  const { analysis, model } = props;
  const { dataName, sizes, count, total, favourite } = analysis;
  const judged = !!sizes[0].true.accuracy;
  const [measure, setMeasure] = useState<Measure>(judged ? 'accuracy' : 'cxmi');
  const [size, setSize] = useState(analysis.usualSize);
  const bySize = useMemo(() => sizeChart(analysis, measure), [analysis, measure]);
  const byDistance = useMemo(() => distanceChart(analysis, measure, size), [analysis, measure, size]);
  const fixation = favourite !== undefined && oneClass(model.name, favourite, dataName);

  return (
    <>
      <div className="heading">
        <p className="muted small" role="status">
          {count < total ? `An even sample of ${formatCount(count)} of the` : 'All'}{' '}
          {plural(total, 'sentence')} of {dataName}. Random context, taken from elsewhere in the data, is the
          control.
          {byDistance.groups.length === 0 && ' This data does not say how far back its cues are.'}
        </p>
        {judged && (
          <RadioGroup
            label="Measure"
            hideLabel
            options={[
              { id: 'accuracy', label: 'Accuracy' },
              { id: 'cxmi', label: 'CXMI' },
            ]}
            value={measure}
            onChange={setMeasure}
          />
        )}
      </div>
      {fixation && (
        <Notice tone="warning">
          <strong>{fixation.title}.</strong> {fixation.text}
        </Notice>
      )}
      <div className="columns analysis">
        <Figure chart={bySize} />
        <div className="stack">
          {byDistance.groups.length > 0 && (
            <Figure chart={byDistance}>
              <RadioGroup
                label="Context size"
                options={[...sizes.keys()].slice(1).map((n) => ({ id: `${n}`, label: `${n}` }))}
                value={String(size)}
                onChange={(chosen) => setSize(Number(chosen))}
              />
            </Figure>
          )}
          <WordGains {...props} />
        </div>
      </div>
    </>
  );
}
