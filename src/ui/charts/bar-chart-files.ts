import { MARKS_LEGEND } from '../../metrics/report-format';
import { toCsv, type Cell } from '../../formats/table-export';
import type { PlotLibrary } from '../components/Plot';
import { drawBarChart, type BarChart } from './bar-chart';
import { plotSvg } from './picture-files';

export function chartSvg(chart: BarChart): Promise<Blob> {
  function draw(plot: PlotLibrary, width: number): Element {
    const picture = drawBarChart(plot, chart, width);
    picture.querySelector('.bar-targets')?.remove();
    return picture;
  }
  const figures = chart.groups.flatMap(({ bars }) => bars.map(({ figure }) => figure));
  return plotSvg(draw, {
    title: chart.title,
    note: `Whiskers are 95% intervals. ${figures.some(({ comparison }) => comparison) ? MARKS_LEGEND : ''}`,
    signatures: figures.flatMap(({ signature }) => signature ?? []),
  });
}

/** A row for each bar. Shares are in percent. */
export function chartCsv({ title, unit, groups }: BarChart): string {
  const scale = unit === 'share' ? 100 : 1;
  const number = (value?: number | null, factor = 1): Cell =>
    typeof value === 'number' ? { value: value * factor, text: '' } : undefined;
  const rows = groups.flatMap(({ label, chance, bars }) =>
    bars.map(({ system, figure }) => [
      label,
      system,
      ...[figure.value, figure.low, figure.high, chance].map((value) => number(value, scale)),
      ...[figure.hits, figure.count, figure.comparison?.adjustedP].map((value) => number(value)),
      figure.signature,
    ]),
  );
  const value = unit === 'share' ? 'percent' : unit;
  const columns = [
    'group',
    'system',
    value,
    'low',
    'high',
    'chance',
    'hits',
    'count',
    'p (Holm)',
    'signature',
  ];
  return toCsv({ title, columns, rows });
}
