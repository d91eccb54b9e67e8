/**
 * Aligns a translation whose sentences keep their order. Every path of links and gaps through the two documents
 * has a likelihood; the forward-backward algorithm sums them to give each link's probability. Links likelier
 * than not cannot contradict each other, so those are the alignment.
 */
import type { Sides } from './bags';
import type { Band } from './band';
import type { Link, Span } from './links';

/** How many sentences a step takes on each side, and the log of how common it is. */
const STEPS = [
  { source: 1, target: 1, prior: 0 },
  { source: 1, target: 2, prior: -2.5 },
  { source: 2, target: 1, prior: -2.5 },
  { source: 1, target: 0, prior: -1.5 },
  { source: 0, target: 1, prior: -1.5 },
];

type Evidence = (spans: Sides<Span>) => number;

function logAdd(a: number, b: number): number {
  const [low, high] = a < b ? [a, b] : [b, a];
  return low === -Infinity ? high : high + Math.log1p(Math.exp(low - high));
}

interface Move {
  /** Indexes the scores of all moves. */
  id: number;
  from: number;
  to: number;
  prior: number;
  /** Undefined for a gap. */
  spans?: Sides<Span>;
}

/** The moves that end in row `i`, by rising j. */
function movesInto(band: Band, i: number): Move[] {
  const moves: Move[] = [];
  for (let j = band.rows[i].first; j <= band.rows[i].last; j++) {
    const to = band.cellOf(i, j);
    STEPS.forEach(({ source, target, prior }, step) => {
      const from = band.cellOf(i - source, j - target);
      const spans =
        source && target
          ? { source: { start: i - source, end: i }, target: { start: j - target, end: j } }
          : undefined;
      if (from >= 0) moves.push({ id: to * STEPS.length + step, from, to, prior, spans });
    });
  }
  return moves;
}

export function alignInOrder(band: Band, evidence: Evidence): Link[] {
  const scores = new Float32Array(band.cells * STEPS.length);
  const forward = new Float64Array(band.cells).fill(-Infinity, 1);
  for (let i = 0; i < band.rows.length; i++)
    for (const { id, from, to, prior, spans } of movesInto(band, i)) {
      scores[id] = prior + (spans ? evidence(spans) : 0);
      forward[to] = logAdd(forward[to], forward[from] + scores[id]);
    }

  const links: Link[] = [];
  const backward = new Float64Array(band.cells).fill(-Infinity, 0, -1);
  for (let i = band.rows.length - 1; i >= 0; i--)
    for (const { id, from, to, spans } of movesInto(band, i).reverse()) {
      const onward = scores[id] + backward[to];
      backward[from] = logAdd(backward[from], onward);
      const score = Math.min(1, Math.exp(forward[from] + onward - forward[band.cells - 1]));
      if (spans && score > 0.5) links.push({ ...spans, score });
    }
  return links.reverse();
}
