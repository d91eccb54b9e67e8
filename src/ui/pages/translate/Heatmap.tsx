import type { ReactElement } from 'react';
import { sum } from '../../../base/collections';
import type { Token } from '../../../study/inspection';
import { formatPercent } from '../../format';

const CELL = 22;
const LETTER = 7.5;
const SHARE_COLUMN = 76;
const FAINTEST = 0.01;
const LONGEST_LABEL = 14;

interface Props {
  name: string;
  queries: Token[];
  keys: Token[];
  /** [queries, keys] */
  weights: Float32Array;
  /** Rows to stress. */
  chosen: number[];
}

/** Separators do not count: heads with nothing to look at often rest on them. */
export function contextShare(weights: Float32Array, keys: Token[], row: number): number {
  return sum(keys.map(({ role }, column) => (role === 'context' ? weights[row * keys.length + column] : 0)));
}

const labelOf = ({ piece }: Token): string =>
  [...piece.replace(/^▁(?=.)/, '')].slice(0, LONGEST_LABEL).join('');
const widest = (tokens: Token[]): number =>
  LETTER * Math.max(...tokens.map((token) => labelOf(token).length));

export function Heatmap({ name, queries, keys, weights, chosen }: Props): ReactElement {
  const [left, top] = [widest(queries) + 12, 0.8 * widest(keys) + 16];
  const [right, bottom] = [left + CELL * keys.length, top + CELL * queries.length];
  const rowOf = (row: number): Float32Array => weights.subarray(row * keys.length, (row + 1) * keys.length);
  const summary = queries.map((query, row) => {
    const most = Math.max(...rowOf(row));
    return `${labelOf(query)} looks most at ${labelOf(keys[rowOf(row).indexOf(most)])} (${formatPercent(most)})`;
  });

  return (
    <div className="field heatmap">
      <span className="field-label">{name}</span>
      <div className="table-scroll" role="img" aria-label={`${name}: ${summary.join('; ')}`} tabIndex={0}>
        <svg width={right + SHARE_COLUMN} height={bottom + 1}>
          {keys.map((key, column) => (
            <g
              key={column}
              className={`heatmap-${key.role}`}
              transform={`translate(${left + CELL * column},${top})`}
            >
              <text transform={`translate(${CELL / 2},-6) rotate(-50)`}>{labelOf(key)}</text>
              <rect width={CELL - 1} height={bottom - top} fillOpacity={0.07} />
              {queries.map((query, row) => {
                const weight = weights[row * keys.length + column];
                return (
                  weight >= FAINTEST && (
                    <rect
                      key={row}
                      y={CELL * row}
                      width={CELL - 1}
                      height={CELL - 1}
                      rx={3}
                      fillOpacity={weight}
                    >
                      <title>{`${labelOf(query)} → ${labelOf(key)}: ${formatPercent(weight)}`}</title>
                    </rect>
                  )
                );
              })}
            </g>
          ))}
          {queries.map((query, row) => (
            <g
              key={row}
              className={chosen.includes(row) ? 'heatmap-chosen' : 'heatmap-special'}
              transform={`translate(0,${top + CELL * (row + 0.68)})`}
            >
              <text x={left - 8} textAnchor="end">
                {labelOf(query)}
              </text>
              <text x={right + 38} textAnchor="end" className="number">
                {formatPercent(contextShare(weights, keys, row))}
              </text>
            </g>
          ))}
          <text className="heatmap-context" transform={`translate(${right + 24},${top - 6}) rotate(-50)`}>
            context
          </text>
        </svg>
      </div>
    </div>
  );
}
