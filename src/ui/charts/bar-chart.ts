/**
 * The one kind of chart in a report: horizontal bars in groups, each with its name, figure and interval. Every
 * bar is named, so a chart needs no legend and no colour to be read, and long names still fit on a phone.
 */
import type { Estimate } from '../../metrics/figures';
import type { Comparison } from '../../metrics/inference';
import { describeComparison, formatInterval, significanceMark } from '../../metrics/report-format';
import { oneLine } from '../../formats/table-export';
import type { PlotLibrary } from '../components/Plot';
import { shorten, textWidth } from './text-width';

export interface Bar {
  system: string;
  colour: string;
  figure: Estimate & { hits?: number; comparison?: Comparison; signature?: string };
  onPress?: () => void;
}

export interface BarGroup {
  label: string;
  /** Such as "600 items". */
  detail: string;
  chance?: number | null;
  bars: Bar[];
}

export interface BarChart {
  title: string;
  unit: 'share' | 'score' | 'nats';
  /** What the axis measures. */
  axis: string;
  groups: BarGroup[];
  format: (value: number) => string;
}

const ROW = 21;
const GROUP_GAP = 6;
const AXIS = 38;
/** Bold text is as wide as plain text of this size. */
const BOLD_SIZE = 13.5;
const SOFT = 0.72;

export function chartHeight({ groups }: BarChart): number {
  return groups.reduce((height, { bars }) => height + (bars.length + 1) * ROW + GROUP_GAP, AXIS);
}

export function describeBar({ system, figure }: Bar, { format }: BarChart): string {
  const counts = figure.hits === undefined ? '' : `, ${figure.hits} of ${figure.count}`;
  const test = figure.comparison ? `; ${describeComparison(figure.comparison)}` : '';
  return `${system}: ${format(figure.value)}${counts}; 95% interval ${formatInterval(figure, format)}${test}`;
}

export function drawBarChart(Plot: PlotLibrary, chart: BarChart, width: number): Element {
  const { unit, format } = chart;
  // y is in pixels from the top: each group is a heading row and then its bars.
  let bottom = 0;
  const groups = chart.groups.map((group) => {
    const top = bottom;
    bottom += (group.bars.length + 1) * ROW + GROUP_GAP;
    return { ...group, y: top + ROW / 2 + 1, y1: top + ROW, y2: bottom - GROUP_GAP };
  });
  const bars = groups.flatMap((group) =>
    group.bars.map((bar, index) => ({ ...bar, ...bar.figure, y: group.y1 + (index + 0.5) * ROW })),
  );
  type Placed = (typeof bars)[number];
  const figureText = (bar: Placed): string => format(bar.value) + significanceMark(bar.comparison);
  const countText = (bar: Placed): string => (bar.hits === undefined ? '' : `${bar.hits}/${bar.count}`);
  const widest = (text: (bar: Placed) => string): number =>
    Math.ceil(Math.max(0, ...bars.map((bar) => textWidth(text(bar)))));

  const nameWidth = Math.min(
    Math.max(
      widest((bar) => bar.system),
      40,
    ),
    width * 0.3,
  );
  const marginLeft = nameWidth + 10;
  const countWidth = width < 420 ? 0 : widest(countText);
  const marginRight = 14 + widest(figureText) * 1.12 + (countWidth && countWidth + 6);
  const lowest = Math.min(0, ...bars.map((bar) => bar.low));
  const highest = Math.max(unit === 'nats' ? 0.01 : 1, ...bars.map((bar) => bar.high));
  const guessable = groups.filter((group) => typeof group.chance === 'number');
  const ticks = Math.max(2, Math.min(5, Math.floor((width - marginLeft - marginRight) / 60)));
  const around = (half: number): { y1: (bar: Placed) => number; y2: (bar: Placed) => number } => ({
    y1: (bar) => bar.y - half,
    y2: (bar) => bar.y + half,
  });
  const [left, right] = [
    { y: 'y', frameAnchor: 'left' },
    { y: 'y', frameAnchor: 'right' },
  ] as const;

  const svg = Plot.plot({
    width,
    height: bottom + AXIS,
    marginTop: 0,
    marginBottom: AXIS,
    marginLeft,
    marginRight,
    style: { fontSize: '12px', fontVariantNumeric: 'tabular-nums' },
    x: { domain: [lowest, highest], nice: unit === 'share' ? false : ticks },
    y: { domain: [bottom, 0], axis: null },
    color: { type: 'identity' },
    marks: [
      Plot.axisX({
        ticks: unit === 'share' ? (ticks > 3 ? [0, 0.25, 0.5, 0.75, 1] : [0, 0.5, 1]) : ticks,
        tickFormat: unit === 'share' ? '.0%' : undefined,
        tickSize: 4,
        label: chart.axis,
        labelAnchor: 'center',
        labelArrow: false,
        labelOffset: AXIS - 4,
        opacity: SOFT,
      }),
      Plot.rect(bars, { ...around(7.5), fill: 'currentColor', fillOpacity: 0.06, r: 3 }),
      Plot.rect(bars, { ...around(7.5), x1: 0, x2: 'value', fill: 'colour', r: 3 }),
      Plot.ruleY(bars, { y: 'y', x1: 'low', x2: 'high', strokeWidth: 1.25 }),
      ['low', 'high'].map((x) => Plot.ruleX(bars, { ...around(3.5), x, strokeWidth: 1.25 })),
      lowest < 0 ? Plot.ruleX(groups, { x: 0, y1: 'y1', y2: 'y2', strokeOpacity: 0.5 }) : null,
      Plot.ruleX(guessable, { x: 'chance', y1: 'y1', y2: 'y2', strokeDasharray: '3,2', strokeOpacity: 0.8 }),
      Plot.text(guessable.slice(0, 1), {
        x: 'chance',
        y: 'y',
        dy: 2,
        text: () => 'chance',
        fillOpacity: SOFT,
      }),
      Plot.text(groups, {
        ...left,
        dx: -marginLeft,
        text: (group: BarGroup) => shorten(group.label, width - textWidth(group.detail) - 12, BOLD_SIZE),
        fontWeight: 650,
      }),
      Plot.text(groups, { ...right, dx: marginRight, text: 'detail', fillOpacity: SOFT }),
      Plot.text(bars, { ...left, dx: -marginLeft, text: (bar: Placed) => shorten(bar.system, nameWidth) }),
      Plot.text(bars, { ...right, dx: 10, textAnchor: 'start', text: figureText, fontWeight: 650 }),
      countWidth > 0
        ? Plot.text(bars, { ...right, dx: marginRight, text: countText, fillOpacity: SOFT })
        : null,
      Plot.rect(bars, {
        ...around(ROW / 2),
        className: 'bar-targets',
        insetLeft: -marginLeft,
        insetRight: -marginRight,
        fill: 'currentColor',
        fillOpacity: 0,
        title: (bar: Placed) => oneLine(describeBar(bar, chart)),
      }),
    ],
  });
  svg.querySelectorAll('.bar-targets rect').forEach((target, index) => {
    const { onPress } = bars[index];
    if (!onPress) return;
    target.classList.add('bar-pressable');
    target.addEventListener('click', onPress);
  });
  return svg;
}
