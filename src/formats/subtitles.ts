/** SubRip and WebVTT, which differ little: a line of times, then text. */
import { decodeHTML, decodeHTMLStrict } from 'entities';
import { fileError } from '../base/errors';
import type { Span, TextDocument } from '../corpus/align/links';
import { baseLanguage } from '../text/language';
import { joinText, UNSPACED } from '../text/length';
import { unrolled, type Cue } from './rolling-captions';

/** Hours and milliseconds may be left out. A word processor turns the arrow into a dash. */
const TIME = String.raw`(?:(\d+):)?([0-5]?\d):([0-5]?\d)(?:[.,](\d+)|:(\d{3}))?`;
const ARROW = String.raw`\s*[-–—]+\s?>\s*`;
const TIMING = new RegExp(String.raw`^\s*${TIME}${ARROW}${TIME}(?![\d:.,])`);
const MEANT_AS_TIMING = new RegExp(String.raw`^\s*-?\d+[:.,][\d:;.,]+${ARROW}`);
const OTHER_BLOCK = /^(NOTE|STYLE|REGION)(\s|$)/;

/** What stands for a line break or a space. Those with a backslash come from SubStation files. */
const SPACING = /<br\s*\/?>|\\[Nh]|&nbsp;/g;
/** Ruby text says how the words before it are read. */
const RUBY_TEXT = /<rt[^<>]*>[^<>]*/g;
const KARAOKE_OR_STYLE = /<[\d:.]+>|\{\\[^{}]*\}|\{\/?[biu]\}|[\u200e\u200f\u202a-\u202e]/g;
/** In WebVTT a "<" of the text is escaped. SubRip has no escapes, so there only known tags are markup. */
const WEBVTT_TAG = /<\/?[a-z][^<>]*>/gi;
const SUBRIP_TAG = /<\/?(?:[bicsuv]|font|span|ruby|rt|lang)(?:[ .][^<>]*)?>/gi;
const IDEOGRAPH = new RegExp(`[${UNSPACED}]`, 'u');

const isBlank = (line: string): boolean => line.trim() === '';
const isNumber = (line = ''): boolean => /^\s*\d+\s*$/.test(line);

function isWebVtt(lines: readonly string[]): boolean {
  return /^\s*WEBVTT/i.test(lines.find((line) => !isBlank(line)) ?? '');
}

export function isSubtitles(lines: readonly string[]): boolean {
  const start = lines.filter((line) => !isBlank(line)).slice(0, 10);
  return isWebVtt(start) || start.some((line) => MEANT_AS_TIMING.test(line));
}

function seconds([hours = '0', minutes, whole, fraction, milliseconds]: (string | undefined)[]): number {
  return Number(hours) * 3600 + Number(minutes) * 60 + Number(`${whole}.${fraction ?? milliseconds ?? 0}`);
}

function readTime(name: string, line: string, number: number): Span {
  const parts = TIMING.exec(line);
  if (!parts) throw fileError(name, number, 'expected two times, like 00:01:02,500 --> 00:01:04,000.');
  const time = { start: seconds(parts.slice(1, 6)), end: seconds(parts.slice(6)) };
  if (time.end < time.start) throw fileError(name, number, 'the subtitle ends before it starts.');
  return time;
}

/**
 * The text among the lines between two timings. Only an empty line ends it, since captions show a line of spaces.
 * But such a line before a note, or before the next cue's name, was meant to be empty.
 */
function webVttText(lines: readonly string[], isLast: boolean): string[] {
  const first = lines.findIndex((line) => !isBlank(line));
  const endsText = (line: string, at: number): boolean =>
    isBlank(line) &&
    at > first &&
    (line === '' || OTHER_BLOCK.test(lines[at + 1] ?? '') || namesNext(at + 1));
  const namesNext = (at: number): boolean => !isLast && at === lines.length - 1;
  // An empty first line is an empty cue, unless an editor has stripped the spaces from a caption's.
  if (lines[0] === '' && (first !== 1 || OTHER_BLOCK.test(lines[1]) || namesNext(1))) return [];
  const end = lines.findIndex(endsText);
  return lines.slice(0, end < 0 ? undefined : end);
}

/** SubRip's text runs on to the next cue's number. */
function subRipText(lines: readonly string[], beforeNumber: boolean): string[] {
  const filled = lines.filter((line) => !isBlank(line));
  return beforeNumber && isNumber(filled.at(-1)) ? filled.slice(0, -1) : filled;
}

function plain(line: string, webVtt: boolean): string {
  const text = line
    .replace(SPACING, ' ')
    .replace(RUBY_TEXT, '')
    .replace(webVtt ? WEBVTT_TAG : SUBRIP_TAG, '')
    .replace(/&(lrm|rlm);/g, '')
    .replace(KARAOKE_OR_STYLE, '');
  return (webVtt ? decodeHTML(text) : decodeHTMLStrict(text)).replace(/[\t\r\n]+/g, ' ').trim();
}

function readCues(name: string, lines: readonly string[]): Cue[] {
  const webVtt = isWebVtt(lines);
  const timings = [...lines.keys()].filter((at) => MEANT_AS_TIMING.test(lines[at]));
  const isNumbered = isNumber(lines.slice(0, timings[0]).findLast((line) => !isBlank(line)));
  return timings.map((at, cue) => {
    const after = lines.slice(at + 1, timings[cue + 1]);
    const isLast = cue === timings.length - 1;
    const beforeNumber = !isLast && (isNumbered || isNumber(after.at(-1)));
    const text = webVtt ? webVttText(after, isLast) : subRipText(after, beforeNumber);
    return {
      time: readTime(name, lines[at], at + 1),
      lines: text.map((line) => plain(line, webVtt)).filter((line) => line !== ''),
    };
  });
}

/** Chinese and Japanese subtitles often show the original under each line. */
function withoutOriginal(cues: Cue[], language: string): Cue[] {
  const own = cues.map((cue) => ({ ...cue, lines: cue.lines.filter((line) => IDEOGRAPH.test(line)) }));
  const bilingual = own.filter(({ lines }, at) => lines.length > 0 && lines.length < cues[at].lines.length);
  return ['zh', 'ja'].includes(baseLanguage(language)) && bilingual.length > cues.length / 2 ? own : cues;
}

/** Each cue is one "sentence", in order of time and without its markup. */
export function readSubtitles(name: string, lines: readonly string[], language: string): TextDocument {
  const cues = unrolled(
    withoutOriginal(readCues(name, lines), language)
      .filter((cue) => cue.lines.length > 0)
      .sort((a, b) => a.time.start - b.time.start),
  );
  return { name, sentences: cues.map((cue) => joinText(cue.lines)), times: cues.map(({ time }) => time) };
}
