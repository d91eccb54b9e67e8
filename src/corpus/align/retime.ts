/**
 * Puts one file's cues on another's clock. Two releases of a film differ in frame rate, start at different moments,
 * drift, and have scenes cut. So each cue gets a delay of its own: the Viterbi algorithm finds the sequence of delays,
 * seldom changing, under which most cues start and end together. Scores and costs are log-likelihood ratios.
 */
import type { Span } from './links';

const FRAME_RATES = [24 / 1.001, 24, 25, 30 / 1.001];
const SPEEDS = [...new Set(FRAME_RATES.flatMap((from) => FRAME_RATES.map((to) => to / from)))];

/** Delays are tried in steps of this many seconds, up to five minutes either way. */
const STEP = 0.2;
const REACH = 1_500;
const DELAYS = 2 * REACH + 1;
/** The state of a cue that has no counterpart. */
const ASTRAY = DELAYS;

/** The share of cues that two subtitlers time alike, and how many seconds they then differ by. */
const SHARED = 0.6;
const SPREAD = 0.3;
/** Where a cue ends is more a matter of taste, and often just where the next starts. */
const END_WEIGHT = 0.5;
const COSTS = { speed: 5, drift: 2, jump: 16 };
/** Short delays are the commonest. */
const costOfDelay = (steps: number): number => (steps === 0 ? 0 : 3 + Math.log(Math.abs(steps)));
/** The score of a cue at which no other speed is tried. */
const CONVINCING = 1;
/** Among so many speeds and delays, some fit this well by chance. */
const luckOf = (cues: number): number => Math.min(5, Math.max(0, cues - 6) / 3);
/** Where a scene is cut, this many cues on either side may fit by chance. */
const DOUBTFUL = 3;

interface Fit {
  score: number;
  /** Undefined for a cue without a counterpart. */
  times: (Span | undefined)[];
}

const MISSED = Math.log(1 - SHARED);

/** Gives a function that adds, for each delay, the evidence that `time` is then one of the `moments`. */
function witness(moments: number[], weight: number): (time: number, scores: Float64Array) => void {
  moments.sort((a, b) => a - b);
  const gaps = moments.slice(1).map((moment, at) => moment - moments[at]);
  const usualGap = Math.min(10, Math.max(1, gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? 1));
  const peak = (SHARED * usualGap) / (SPREAD * Math.sqrt(2 * Math.PI));
  const width = Math.ceil((3 * SPREAD) / STEP);
  // By tenths of a step away from a moment.
  const gains = Array.from({ length: 10 * width + 1 }, (_, tenths) => {
    const closeness = Math.exp(-0.5 * ((tenths * STEP) / 10 / SPREAD) ** 2);
    return weight * (Math.log(1 - SHARED + peak * closeness) - MISSED);
  });
  return (time, scores) => {
    for (let at = 0; at < moments.length; at++) {
      const centre = (moments[at] - time) / STEP + REACH;
      if (centre < 0) continue;
      if (centre >= DELAYS) break;
      // Each delay hears only from the moment that is nearest to it.
      const before = at > 0 ? (moments[at] - moments[at - 1]) / STEP / 2 : width;
      const after = at + 1 < moments.length ? (moments[at + 1] - moments[at]) / STEP / 2 : width;
      const end = Math.min(DELAYS, centre + Math.min(width, after));
      for (let delay = Math.max(0, Math.ceil(centre - Math.min(width, before))); delay < end; delay++)
        scores[delay] += gains[Math.round(10 * Math.abs(delay - centre))];
    }
  };
}

function bestOf(scores: Float64Array): number {
  let best = ASTRAY;
  for (let state = 0; state < DELAYS; state++) if (scores[state] > scores[best]) best = state;
  return best;
}

function fitDelays(cues: readonly Span[], clock: readonly Span[]): Fit {
  const addStart = witness(
    clock.map(({ start }) => start),
    1,
  );
  const addEnd = witness(
    clock.map(({ end }) => end),
    END_WEIGHT,
  );
  let scores = Float64Array.from({ length: DELAYS + 1 }, (_, state) => -costOfDelay(state - REACH));
  let next = new Float64Array(DELAYS + 1);
  scores[ASTRAY] = -COSTS.jump / 2;

  // For each cue and state, the state of the cue before. A jump costs half on the way astray, and half back.
  const origins = cues.map(({ start, end }) => {
    const from = new Uint16Array(DELAYS + 1);
    const best = bestOf(scores);
    const strayed = scores[best] - COSTS.jump / 2;
    from[ASTRAY] = strayed > scores[ASTRAY] ? best : ASTRAY;
    next[ASTRAY] = Math.max(strayed, scores[ASTRAY]);
    const jumped = next[ASTRAY] - COSTS.jump / 2;
    for (let delay = 0; delay < DELAYS; delay++) {
      const lower = Math.max(0, delay - 1);
      const higher = Math.min(DELAYS - 1, delay + 1);
      const beside = scores[lower] > scores[higher] ? lower : higher;
      const drifted = scores[beside] - COSTS.drift;
      const score = Math.max(scores[delay], drifted, jumped);
      from[delay] = score === scores[delay] ? delay : score === drifted ? beside : from[ASTRAY];
      next[delay] = score + (1 + END_WEIGHT) * MISSED;
    }
    addStart(start, next);
    addEnd(end, next);
    [scores, next] = [next, scores];
    return from;
  });

  let state = bestOf(scores);
  const fit: Fit = { score: scores[state], times: [] };
  for (let at = cues.length - 1; at >= 0; state = origins[at--][state]) {
    const delay = (state - REACH) * STEP;
    fit.times.push(
      state === ASTRAY ? undefined : { start: cues[at].start + delay, end: cues[at].end + delay },
    );
  }
  fit.times.reverse();
  return fit;
}

/** When each cue is shown by the clock of the other file, or undefined where nothing there fits it. */
export function retime(cues: readonly Span[], clock: readonly Span[]): (Span | undefined)[] {
  let best: Fit = { score: luckOf(cues.length), times: cues.map(() => undefined) };
  for (const speed of SPEEDS) {
    // Broadcast times start at a full hour.
    const apart = clock[0].start - cues[0].start * speed;
    for (const shift of Math.abs(apart) > (REACH * STEP) / 2 ? [0, apart] : [0]) {
      const moved = cues.map(({ start, end }) => ({
        start: start * speed + shift,
        end: end * speed + shift,
      }));
      const fit = fitDelays(moved, clock);
      fit.score -= (speed === 1 ? 0 : COSTS.speed) + (shift === 0 ? 0 : costOfDelay(1));
      if (fit.score > best.score) best = fit;
    }
    if (best.score > CONVINCING * cues.length) break;
  }
  return best.times.map((time, at, all) =>
    all.slice(Math.max(0, at - DOUBTFUL), at + DOUBTFUL + 1).includes(undefined) ? undefined : time,
  );
}
