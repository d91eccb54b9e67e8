/** A chart as a file that stands alone: black on white, with its title, whatever the page's theme and width. */
import { MARKS_LEGEND } from '../../study/report-format';
import { oneLine, toCsv, type Cell } from '../../study/table-export';
import { chartHeight, drawBarChart, type BarChart } from './bar-chart';

const SVG = 'http://www.w3.org/2000/svg';
const WIDTH = 720;
const MARGIN = 20;
const TITLE = 32;
const FOOT = 22;
const PNG_SCALE = 3;

function element(name: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.textContent = oneLine(text);
  return node;
}

export async function chartSvg(chart: BarChart): Promise<Blob> {
  const plot = drawBarChart(await import('@observablehq/plot'), chart, WIDTH - 2 * MARGIN);
  plot.querySelector('.bar-targets')?.remove();
  plot.setAttribute('x', String(MARGIN));
  plot.setAttribute('y', String(MARGIN + TITLE));
  const height = chartHeight(chart) + 2 * MARGIN + TITLE + FOOT;
  const figures = chart.groups.flatMap(({ bars }) => bars.map(({ figure }) => figure));
  const legend = `Whiskers are 95% intervals. ${figures.some(({ comparison }) => comparison) ? MARKS_LEGEND : ''}`;
  const svg = element('svg', {
    width: WIDTH,
    height,
    viewBox: `0 0 ${WIDTH} ${height}`,
    color: '#1a1d23',
    fill: '#1a1d23',
    'font-family': 'system-ui, sans-serif',
  });
  svg.append(
    element('title', {}, chart.title),
    element('desc', {}, [...new Set(figures.map(({ signature }) => signature))].join(' ')),
    element('rect', { width: WIDTH, height, fill: '#ffffff' }),
    element('text', { x: MARGIN, y: MARGIN + 14, 'font-size': 15, 'font-weight': 650 }, chart.title),
    plot,
    element('text', { x: MARGIN, y: height - MARGIN, 'font-size': 10, fill: '#5a606b' }, legend),
  );
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
}

export const chartPng = async (chart: BarChart): Promise<Blob> => pngOf(await chartSvg(chart));

export async function pngOf(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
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
