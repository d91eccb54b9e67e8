/** A chart as a file that stands alone: black on white, with its title, whatever the page's theme and width. */
import { oneLine } from '../../formats/table-export';
import type { PlotLibrary } from '../components/Plot';
import { textWidth } from './text-width';

const SVG = 'http://www.w3.org/2000/svg';
const PLOT_WIDTH = 680;
const MARGIN = 20;
const TITLE = 32;
const LINE = 20;
const PNG_SCALE = 3;

export const INK = '#1a1d23';
export const FAINT_INK = '#5a606b';

export interface Caption {
  title: string;
  /** What each line of the chart stands for. */
  legend?: { name: string; colour: string; dashes?: string }[];
  note?: string;
  /** Kept in the file, but not drawn. */
  signatures?: string[];
}

function element(name: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.textContent = oneLine(text);
  return node;
}

/** `picture` is an svg element with a width and a height, which is in no document. */
export function svgOf(picture: Element, { title, legend = [], note = '', signatures = [] }: Caption): Blob {
  const size = (name: string): number => Number(picture.getAttribute(name));
  const texts = [
    textWidth(title, 16),
    textWidth(note, 10),
    ...legend.map(({ name }) => 28 + textWidth(name)),
  ];
  const width = Math.ceil(Math.max(size('width'), ...texts)) + 2 * MARGIN;
  const below = (line: number): number => MARGIN + TITLE + size('height') + LINE * line;
  const height = below(legend.length + Number(note !== '')) + MARGIN;
  picture.setAttribute('x', String(MARGIN));
  picture.setAttribute('y', String(MARGIN + TITLE));
  picture.setAttribute('overflow', 'visible');
  const svg = element('svg', {
    ...{ width, height, viewBox: `0 0 ${width} ${height}`, color: INK, fill: INK },
    ...{ 'font-family': 'system-ui, sans-serif', 'font-size': 12 },
  });
  svg.append(
    element('title', {}, title),
    element('desc', {}, [...new Set(signatures)].join(' ')),
    element('rect', { width, height, fill: '#ffffff' }),
    element('text', { x: MARGIN, y: MARGIN + 14, 'font-size': 15, 'font-weight': 650 }, title),
    picture,
    ...legend.flatMap(({ name, colour, dashes = 'none' }, at) => [
      element('path', {
        d: `M${MARGIN} ${below(at + 1) - 4}h22`,
        ...{ stroke: colour, 'stroke-width': 2.5, 'stroke-dasharray': dashes },
      }),
      element('text', { x: MARGIN + 28, y: below(at + 1) }, name),
    ]),
    element('text', { x: MARGIN, y: height - MARGIN, 'font-size': 10, fill: FAINT_INK }, note),
  );
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
}

export async function plotSvg(
  draw: (plot: PlotLibrary, width: number) => Element,
  caption: Caption,
): Promise<Blob> {
  return svgOf(draw(await import('@observablehq/plot'), PLOT_WIDTH), caption);
}

export async function pngOf(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
