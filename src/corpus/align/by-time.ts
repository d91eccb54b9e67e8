/** Aligns subtitles by when they are shown. */
import { sum } from '../../base/collections';
import type { Sides } from './bags';
import { follows, overlap, sizeOf, type Link, type Span } from './links';

const MAX_CUES = 8;
/** The least share of a link's time in which both sides show. */
const MIN_OVERLAP = 0.4;
/** Two releases of a film can start this many seconds apart. */
const MAX_DELAY = 60;
const DELAY_STEP = 0.25;

/** The commonest difference between the starts of a source and a target cue. */
function commonestDelay({ source, target }: Sides<readonly Span[]>): number {
  const votes = new Map<number, number>([[0, 0]]);
  for (const a of source)
    for (const b of target) {
      if (Math.abs(b.start - a.start) > MAX_DELAY) continue;
      const step = Math.round((b.start - a.start) / DELAY_STEP);
      votes.set(step, (votes.get(step) ?? 0) + 1);
    }
  return [...votes].reduce((best, vote) => (vote[1] > best[1] ? vote : best))[0] * DELAY_STEP;
}

function timeOf(times: readonly Span[], cues: Span): Span {
  return { start: times[cues.start].start, end: times[cues.end - 1].end };
}

/** Two cues belong together when they share half of the shorter one. Chains of such cues make a link. */
function linkCues(source: readonly Span[], target: readonly Span[]): Link[] {
  const links: Link[] = [];
  for (let i = 0, j = 0; i < source.length && j < target.length;) {
    if (overlap(source[i], target[j]) > Math.min(sizeOf(source[i]), sizeOf(target[j])) / 2) {
      const last = links.at(-1);
      if (last && (last.source.end > i || last.target.end > j))
        [last.source.end, last.target.end] = [i + 1, j + 1];
      else links.push({ source: { start: i, end: i + 1 }, target: { start: j, end: j + 1 }, score: 0 });
    }
    if (source[i].end <= target[j].end) i++;
    else j++;
  }
  for (const link of links) {
    const [a, b] = [timeOf(source, link.source), timeOf(target, link.target)];
    link.score = overlap(a, b) / (sizeOf(a) + sizeOf(b) - overlap(a, b));
  }
  return links.filter((link) => link.score >= MIN_OVERLAP && isShort(link));
}

function isShort(link: Link): boolean {
  return Math.max(sizeOf(link.source), sizeOf(link.target)) <= MAX_CUES;
}

/** A sentence often runs over several cues: the next one then starts in lowercase. */
function joinSentences(links: readonly Link[], texts: Sides<readonly string[]>): Link[] {
  const runsOn = (lines: readonly string[], at: number): boolean =>
    /^[.…\s]*\p{Ll}/u.test(lines[at]) && !/(?<!\.)[.!?]["”»]?$/.test(lines[at - 1]);
  const joined: Link[] = [];
  for (const link of links) {
    const last = joined.at(-1);
    if (
      last &&
      follows(link, last) &&
      (runsOn(texts.source, link.source.start) || runsOn(texts.target, link.target.start))
    ) {
      const both = {
        source: { start: last.source.start, end: link.source.end },
        target: { start: last.target.start, end: link.target.end },
        score: Math.min(last.score, link.score),
      };
      if (isShort(both)) {
        joined[joined.length - 1] = both;
        continue;
      }
    }
    joined.push(link);
  }
  return joined;
}

/** Cues are in order of their start. A constant delay between the two files is found and removed. */
export function alignByTime(times: Sides<readonly Span[]>, texts: Sides<readonly string[]>): Link[] {
  const [asTimed, shifted] = [0, commonestDelay(times)].map((delay) =>
    linkCues(
      times.source,
      times.target.map(({ start, end }) => ({ start: start - delay, end: end - delay })),
    ),
  );
  const fit = (links: Link[]): number => sum(links.map((link) => link.score ** 4));
  // Some delay always fits a little better by luck.
  return joinSentences(fit(shifted) > 1.2 * fit(asTimed) ? shifted : asTimed, texts);
}
