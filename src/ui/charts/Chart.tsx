import { useCallback, type ReactElement } from 'react';
import { Plot, type PlotLibrary } from '../components/Plot';
import { chartHeight, describeBar, drawBarChart, type BarChart } from './bar-chart';
import { chartCsv, chartSvg } from './bar-chart-files';
import { PictureExport } from './ExportMenu';
import './charts.css';

/** Keep `chart` stable with `useMemo`: it is drawn again whenever it changes. */
export function Chart({ chart }: { chart: BarChart }): ReactElement {
  const draw = useCallback((plot: PlotLibrary, width: number) => drawBarChart(plot, chart, width), [chart]);
  const [first] = chart.groups;
  const summary = first
    ? `${first.label}. ${first.bars.map((bar) => describeBar(bar, chart)).join('. ')}.`
    : '';
  return <Plot label={`${chart.title}. ${summary}`} draw={draw} minHeight={chartHeight(chart)} />;
}

export function ChartExport({ chart }: { chart: BarChart }): ReactElement {
  return <PictureExport title={chart.title} svg={() => chartSvg(chart)} csv={() => chartCsv(chart)} />;
}
