/** Aligns subtitles by when they are shown. */
import { sum } from '../../base/collections';
import { OTHER_SIDE, type Sides } from './bags';
import { follows, overlap, sizeOf, type Link, type Span } from './links';
import { retime } from './retime';

const MAX_CUES = 8;
/** The least share of a link's time in which both sides show. */
const MIN_OVERLAP = 0.4;
/** Seconds without a cue that mean nobody speaks. */
const SILENCE = 3;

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

/** A cue without a place, or one that would go back in time, is shown for no time and so links to nothing. */
function inOrder(times: readonly (Span | undefined)[]): Span[] {
  let latest = -Number.MAX_VALUE;
  return times.map((time) => {
    if (!time || time.start < latest) return { start: latest, end: latest };
    latest = time.start;
    return time;
  });
}

function silencesOf(times: readonly Span[]): Span[] {
  return times
    .slice(1)
    .map(({ start }, at) => ({ start: times[at].end, end: start }))
    .filter((gap) => sizeOf(gap) > SILENCE);
}

/** Automatic captions are cut at other places than a translator's, but they start, pause and end with them. */
function areSilentTogether({ source, target }: Sides<readonly Span[]>): boolean {
  const [a, b] = [source, target].map((times) => timeOf(times, { start: 0, end: times.length }));
  if (Math.max(Math.abs(a.start - b.start), Math.abs(a.end - b.end)) > SILENCE) return false;
  const [ours, theirs] = [source, target].map(silencesOf);
  const shared = sum(ours.flatMap((gap) => theirs.map((other) => overlap(gap, other))));
  return shared >= 0.75 * Math.min(sum(ours.map(sizeOf)), sum(theirs.map(sizeOf)));
}

/** Both files' times by one clock, if they show how. */
function onOneClock(times: Sides<readonly Span[]>): Sides<readonly Span[]> | undefined {
  // Of the file with fewer cues, more have a counterpart.
  const side = times.source.length < times.target.length ? 'source' : 'target';
  const retimed = retime(times[side], times[OTHER_SIDE[side]]);
  if (retimed.filter(Boolean).length >= retimed.length / 2) return { ...times, [side]: inOrder(retimed) };
  return areSilentTogether(times) ? times : undefined;
}

/** Cues are in order of their start. Undefined where the times agree no more than by chance. */
export function alignByTime(
  times: Sides<readonly Span[]>,
  texts: Sides<readonly string[]>,
): Link[] | undefined {
  const shared = onOneClock(times);
  return shared && joinSentences(linkCues(shared.source, shared.target), texts);
}
