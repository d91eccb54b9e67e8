import { useCallback, type ReactElement } from 'react';
import { Plot, type PlotLibrary } from '../components/Plot';
import { chartHeight, describeBar, drawBarChart, type BarChart } from './bar-chart';
import { chartCsv, chartPng, chartSvg } from './chart-files';
import { ExportMenu } from './ExportMenu';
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
  return (
    <ExportMenu
      title={chart.title}
      choices={[
        { label: 'SVG', extension: 'svg', content: () => chartSvg(chart) },
        { label: 'PNG', extension: 'png', content: () => chartPng(chart) },
        { label: 'CSV', extension: 'csv', content: () => chartCsv(chart) },
      ]}
    />
  );
}
