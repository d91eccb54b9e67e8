/** A figure as a file that stands alone: black on white, with its title. */
import { renderToStaticMarkup } from 'react-dom/server';
import type { Figure, Spread } from '../../studies/results/types';
import { oneLine, toCsv, type Cell } from '../../formats/table-export';
import { INK } from '../charts/picture-files';
import { FIGURE_WIDTH, FigureDrawing, figureHeight } from './FigureDrawing';

const MARGIN = 16;
const TITLE = 26;

export function figureSvg(figure: Figure): Blob {
  const [width, height] = [FIGURE_WIDTH + 2 * MARGIN, figureHeight(figure) + TITLE + 2 * MARGIN];
  const svg = (
    <svg xmlns="http://www.w3.org/2000/svg" width={width} height={height} color={INK} fontFamily="sans-serif">
      <rect width={width} height={height} fill="#ffffff" />
      <text x={MARGIN} y={MARGIN + 12} fontSize={13} fontWeight={650}>
        {oneLine(figure.title)}
      </text>
      <svg x={MARGIN} y={MARGIN + TITLE} width={FIGURE_WIDTH} height={figureHeight(figure)}>
        <FigureDrawing figure={figure} />
      </svg>
    </svg>
  );
  return new Blob([renderToStaticMarkup(svg)], { type: 'image/svg+xml' });
}

/** A row for each bar or point, with each seed's value. */
export function figureCsv(figure: Figure): string {
  const number = (value?: number): Cell => (value === undefined ? undefined : { value, text: '' });
  const points: (Spread & { name: string; x?: number })[] =
    figure.kind === 'bars'
      ? figure.bars
      : figure.series.flatMap(({ name, points }) => points.map((point) => ({ ...point, name })));
  const runs = points[0].values.map((_, run) => `run ${run + 1}`);
  return toCsv({
    title: figure.title,
    columns: ['name', ...(figure.kind === 'lines' ? [figure.xAxis] : []), 'mean', 'sd', ...runs],
    rows: points.map(({ name, x, mean, deviation, values }) => [
      name,
      ...[...(x === undefined ? [] : [x]), mean, deviation, ...values].map(number),
    ]),
  });
}
