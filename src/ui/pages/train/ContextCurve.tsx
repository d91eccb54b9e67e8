import { useCallback, useDeferredValue, type ReactElement } from 'react';
import { formatCount, plural } from '../../../base/wording';
import { shareOf, type Share } from '../../../metrics/figures';
import type { Probe } from '../../../library/records';
import { toCsv } from '../../../formats/table-export';
import { PictureExport } from '../../charts/ExportMenu';
import { plotSvg } from '../../charts/picture-files';
import { Card } from '../../components/Card';
import { Plot, type PlotLibrary } from '../../components/Plot';
import { formatWholePercent } from '../../format';
import type { Learner } from './learners';
import { dashesOf, lastStepOf, Legend, legendOf } from './lines';

const TITLE = 'When context starts to count';
const HEIGHT = 200;

type Point = Share & Probe & { step: number };

function pointsOf({ state }: Learner): Point[] {
  return (state?.validations ?? []).flatMap(({ step, probe }) =>
    probe ? { step, ...probe, ...shareOf(probe.correct, probe.total) } : [],
  );
}

/** The first measurement from which the whole interval stays above chance. */
function takeOff(points: Point[]): Point | undefined {
  return points.at(points.findLastIndex(({ low, chance }) => low <= chance) + 1);
}

function drawCourses(plot: PlotLibrary, width: number, courses: Learner[]): Element {
  const series = courses.map(pointsOf);
  const [{ chance }] = series.flat();
  const position = { x: 'step', y: 'value' };
  return plot.plot({
    ...{ width, height: HEIGHT, marginTop: 10, marginRight: 14, marginBottom: 34 },
    style: { fontSize: '12px', color: 'var(--muted)' },
    x: {
      domain: [0, lastStepOf(courses)],
      label: 'step',
      labelArrow: false,
      ticks: width / 100,
      tickSize: 0,
    },
    y: {
      domain: [0, 1],
      label: null,
      grid: true,
      ticks: 4,
      tickSize: 0,
      tickFormat: (share: number) => formatWholePercent(share),
    },
    marks: [
      plot.ruleY([chance], { strokeDasharray: '2 3' }),
      plot.text(['chance'], { x: 0, y: chance, dx: 4, dy: 9, textAnchor: 'start' }),
      courses.map(({ colour }, index) => {
        const points = series[index];
        return [
          plot.areaY(points, { x: 'step', y1: 'low', y2: 'high', fill: colour, fillOpacity: 0.1 }),
          plot.line(points, {
            ...position,
            stroke: colour,
            strokeWidth: 2,
            strokeDasharray: dashesOf(index),
          }),
          plot.dot(points, { ...position, fill: colour, r: 2.5 }),
          plot.dot([takeOff(points) ?? []].flat(), { ...position, stroke: colour, strokeWidth: 2, r: 7 }),
        ];
      }),
    ],
  });
}

function describe(course: Learner): string {
  const points = pointsOf(course);
  const [start, last] = [takeOff(points), points[points.length - 1]];
  const reached = `${formatWholePercent(last.value)} at step ${formatCount(last.step)}`;
  return start
    ? `${course.name} beats chance from step ${formatCount(start.step)} on, and has ${reached}.`
    : `${course.name} is no better than chance, with ${reached}.`;
}

function csvOf(courses: Learner[]): string {
  const rows = courses.flatMap((course) =>
    pointsOf(course).map(({ set, step, correct, total, chance }) => [
      ...[course.name, set],
      ...[step, correct, total, chance].map((value) => ({ value, text: '' })),
    ]),
  );
  return toCsv({ title: TITLE, columns: ['model', 'set', 'step', 'correct', 'total', 'chance'], rows });
}

/** Contrastive accuracy over training steps. It draws nothing until a model has been probed. */
export function ContextCurve({ learners }: { learners: Learner[] }): ReactElement | null {
  const courses = useDeferredValue(learners);
  const draw = useCallback(
    (plot: PlotLibrary, width: number) => drawCourses(plot, width, courses),
    [courses],
  );
  const first = courses.flatMap(pointsOf).at(0);
  if (!first) return null;
  const summaries = courses.map((course) => pointsOf(course).length > 0 && describe(course));
  const note = `Right answers among ${plural(first.total, 'item')} of ${first.set} at each validation, with 95% intervals. Training never sees them.`;
  return (
    <Card
      title={TITLE}
      description={note}
      actions={
        <PictureExport
          title={TITLE}
          svg={() => plotSvg(draw, { title: TITLE, legend: legendOf(courses), note })}
          csv={() => csvOf(courses)}
        />
      }
    >
      <Plot label={`${TITLE}: ${summaries.filter(Boolean).join(' ')}`} draw={draw} minHeight={HEIGHT} />
      <div className="row">
        {courses.map(
          ({ colour }, index) =>
            summaries[index] && (
              <Legend key={index} colour={colour} index={index}>
                {summaries[index]}
              </Legend>
            ),
        )}
      </div>
    </Card>
  );
}
