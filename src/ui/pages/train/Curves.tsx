import { useCallback, useDeferredValue, type ReactElement, type ReactNode } from 'react';
import { formatCount } from '../../../base/wording';
import type { TrainingState } from '../../../library/records';
import { toCsv } from '../../../formats/table-export';
import { PictureExport } from '../../charts/ExportMenu';
import { plotSvg } from '../../charts/picture-files';
import { Card } from '../../components/Card';
import { Plot, type PlotLibrary } from '../../components/Plot';
import { Term } from '../../components/Term';
import { MEANINGS } from '../../glossary';
import type { Learner } from './learners';
import { dashesOf, lastStepOf, Legend, legendOf } from './lines';

const HEIGHT = 180;

interface Measure {
  name: string;
  title: ReactNode;
  scale: 'linear' | 'log';
  /** The least value possible, where the axis starts. */
  floor: number;
  points(state: TrainingState): { step: number; value: number }[];
}

const LOSS: Measure = {
  name: 'Training loss',
  title: (
    <>
      Training <Term meaning={MEANINGS.loss}>loss</Term>
    </>
  ),
  scale: 'linear',
  floor: 0,
  points: ({ losses }) => losses.map(({ step, loss }) => ({ step, value: loss })),
};

const PERPLEXITY: Measure = {
  name: 'Validation perplexity',
  title: (
    <>
      Validation <Term meaning={MEANINGS.perplexity}>perplexity</Term>
    </>
  ),
  scale: 'log',
  floor: 1,
  points: ({ validations }) => validations.map(({ step, perplexity }) => ({ step, value: perplexity })),
};

const pointsOf = (measure: Measure, { state }: Learner): ReturnType<Measure['points']> =>
  state ? measure.points(state) : [];

const formatValue = (value: number): string =>
  value < 100 ? value.toFixed(2) : formatCount(Math.round(value));

function drawCurves(plot: PlotLibrary, width: number, measure: Measure, learners: Learner[]): Element {
  const series = learners.map((learner) => pointsOf(measure, learner));
  const highest = series.flat().reduce((most, { value }) => Math.max(most, value), measure.floor + 1);
  const position = { x: 'step', y: 'value' };
  const empty = series.every((points) => points.length === 0);
  return plot.plot({
    width,
    height: HEIGHT,
    marginTop: 8,
    marginRight: 14,
    marginBottom: 34,
    style: { fontSize: '12px', color: 'var(--muted)' },
    x: {
      domain: [0, lastStepOf(learners)],
      label: 'step',
      labelArrow: false,
      ticks: width / 100,
      tickSize: 0,
      axis: empty ? null : 'bottom',
    },
    y: {
      type: measure.scale,
      domain: [measure.floor, highest],
      nice: measure.scale === 'linear',
      label: null,
      grid: !empty,
      ticks: 4,
      tickSize: 0,
      axis: empty ? null : 'left',
    },
    marks: [
      plot.ruleY([measure.floor], { strokeOpacity: 0.4 }),
      empty ? plot.text(['No measurement yet'], { frameAnchor: 'middle' }) : null,
      learners.map(({ colour }, index) => [
        plot.line(series[index], {
          ...position,
          stroke: colour,
          strokeWidth: 2,
          strokeDasharray: dashesOf(index),
        }),
        plot.dot(series[index].slice(-1), { ...position, fill: colour, r: 3.5 }),
      ]),
    ],
  });
}

function csvOf(measure: Measure, learners: Learner[]): string {
  const rows = learners.flatMap((learner) =>
    pointsOf(measure, learner).map((point) => [
      learner.name,
      ...[point.step, point.value].map((value) => ({ value, text: '' })),
    ]),
  );
  return toCsv({ title: measure.name, columns: ['model', 'step', measure.name.toLowerCase()], rows });
}

function Curve({ measure, learners }: { measure: Measure; learners: Learner[] }): ReactElement {
  const draw = useCallback(
    (plot: PlotLibrary, width: number) => drawCurves(plot, width, measure, learners),
    [measure, learners],
  );
  const summaries = learners.map((learner) => {
    const points = pointsOf(measure, learner);
    const [first, last] = [points.at(0), points.at(-1)];
    const course = first && last && `from ${formatValue(first.value)} to ${formatValue(last.value)}`;
    return { ...learner, last, text: `${learner.name} ${course ?? 'not measured yet'}` };
  });
  const legend = summaries.map(({ id, name, colour, last }, index) => (
    <Legend key={id} colour={colour} index={index}>
      {name} {last && <b className="number">{formatValue(last.value)}</b>}
    </Legend>
  ));
  return (
    <Card
      title={measure.title}
      actions={
        <>
          {legend}
          <PictureExport
            title={measure.name}
            svg={() => plotSvg(draw, { title: measure.name, legend: legendOf(learners) })}
            csv={() => csvOf(measure, learners)}
          />
        </>
      }
    >
      <Plot
        label={`${measure.name}: ${summaries.map(({ text }) => text).join('; ')}`}
        draw={draw}
        minHeight={HEIGHT}
      />
    </Card>
  );
}

export function Curves({ learners }: { learners: Learner[] }): ReactElement {
  const shown = useDeferredValue(learners);
  return (
    <div className="columns curves">
      <Curve measure={LOSS} learners={shown} />
      <Curve measure={PERPLEXITY} learners={shown} />
    </div>
  );
}
