/** SubRip and WebVTT, which differ little: a line of times, then text. */
import { fileError } from '../base/errors';
import type { Span, TextDocument } from '../corpus/align/links';
import { baseLanguage } from '../text/language';
import { joinText, UNSPACED } from '../text/length';

const TIME = String.raw`(?:(\d+):)?(\d{1,2}):(\d{2})[.,](\d{1,3})`;
const TIMING = new RegExp(String.raw`^\s*${TIME}\s*-->\s*${TIME}`);
const MARKUP = /<\/?(?:[biuc]|v|font|ruby|rt|lang)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}/gi;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', nbsp: ' ', lrm: '', rlm: '' };
const IDEOGRAPH = new RegExp(`[${UNSPACED}]`, 'u');

interface Cue {
  time: Span;
  lines: string[];
}

export function isSubtitles(lines: readonly string[]): boolean {
  return lines[0]?.startsWith('WEBVTT') || lines.slice(0, 10).some((line) => TIMING.test(line));
}

function seconds([hours = '0', minutes, whole, fraction]: string[]): number {
  return Number(hours) * 3600 + Number(minutes) * 60 + Number(`${whole}.${fraction}`);
}

function plain(line: string): string {
  return line
    .replace(MARKUP, '')
    .replace(/&(amp|lt|gt|nbsp|lrm|rlm);/g, (_, name: string) => ENTITIES[name])
    .trim();
}

function readCues(name: string, lines: readonly string[]): Cue[] {
  const cues: Cue[] = [];
  // In WebVTT a blank line ends a cue, and notes may follow. In SubRip only the next cue does.
  const isWebVtt = lines[0]?.startsWith('WEBVTT');
  let open: Cue | undefined;
  lines.forEach((line, index) => {
    const times = TIMING.exec(line);
    if (times) {
      // This cue's number has been taken for the text of the last.
      if (open && /^\d+$/.test(open.lines.at(-1) ?? '')) open.lines.pop();
      open = { time: { start: seconds(times.slice(1, 5)), end: seconds(times.slice(5)) }, lines: [] };
      if (open.time.end < open.time.start)
        throw fileError(name, index + 1, 'the subtitle ends before it starts.');
      cues.push(open);
    } else if (/^\s*\d[^\s]*\s*-->/.test(line))
      throw fileError(name, index + 1, 'expected two times, like 00:01:02,500 --> 00:01:04,000.');
    else if (line.trim() !== '') open?.lines.push(plain(line));
    else if (isWebVtt) open = undefined;
  });
  return cues;
}

/** Chinese and Japanese subtitles often show the original under each line. */
function withoutOriginal(cues: Cue[], language: string): Cue[] {
  const own = cues.map((cue) => ({ ...cue, lines: cue.lines.filter((line) => IDEOGRAPH.test(line)) }));
  const bilingual = own.filter(({ lines }, at) => lines.length > 0 && lines.length < cues[at].lines.length);
  return ['zh', 'ja'].includes(baseLanguage(language)) && bilingual.length > cues.length / 2 ? own : cues;
}

/** Each cue is one "sentence", in order of time and without its markup. */
export function readSubtitles(name: string, lines: readonly string[], language: string): TextDocument {
  const cues = withoutOriginal(readCues(name, lines), language)
    .map(({ time, lines }) => ({ time, text: joinText(lines).trim() }))
    .filter(({ text }) => text !== '')
    .sort((a, b) => a.time.start - b.time.start);
  return { name, sentences: cues.map(({ text }) => text), times: cues.map(({ time }) => time) };
}
