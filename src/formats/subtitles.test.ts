import { expect, it } from 'vitest';
import { align } from '../corpus/align/align';
import { toBlocks } from '../corpus/align/links';
import { isSubtitles, readSubtitles } from './subtitles';

const read = (text, language = 'en') => readSubtitles('a.srt', text.split('\n'), language);

it('reads SubRip and WebVTT, without their markup', () => {
  const srt =
    '1\n00:00:01,500 --> 00:00:03,000\n{\\an8}<i>Hello</i>\nthere, a < b.\n2\n01:00:04,000 --> 01:00:05,000\n42\n';
  const vtt =
    'WEBVTT\n\nNOTE a remark\n\nintro\n00:01.500 --> 00:03.000 align:start\n<v Ann>Hello there, a &lt; b.\n\n01:00:04.000 --> 01:00:05.000\n42';
  for (const text of [srt, vtt]) {
    expect(isSubtitles(text.split('\n'))).toBe(true);
    expect(read(text)).toEqual({
      name: 'a.srt',
      sentences: ['Hello there, a < b.', '42'],
      times: [
        { start: 1.5, end: 3 },
        { start: 3604, end: 3605 },
      ],
    });
  }
});

it('names the line of a bad time', () => {
  expect(() => read('1\n00:00:01,000 --> soon\nHi')).toThrow('a.srt, line 2: expected two times');
  expect(() => read('1\n00:00:02,000 --> 00:00:01,000\nHi')).toThrow(
    'line 2: the subtitle ends before it starts',
  );
});

it.each([0, 7.3])('links cues by time when one file is %d seconds late', async (delay) => {
  const text = (cues, late) => ({
    name: 'a',
    sentences: cues.map(([, , words]) => words),
    times: cues.map(([start, end]) => ({ start: start + late, end: end + late })),
  });
  const source = text(
    [
      [0, 2, 'One.'],
      [2, 3, 'Two'],
      [3, 5, 'halves.'],
      [9, 10, '[music]'],
      [12, 15, 'Last.'],
      [21, 22, 'End.'],
    ],
    0,
  );
  const target = text(
    [
      [0, 2, 'Un.'],
      [2, 5, 'Deux moitiés.'],
      [12, 15, 'Dernier.'],
      [21, 22, 'Fin.'],
    ],
    delay,
  );
  const { documents } = await align(
    { source: [source], target: [target] },
    { languages: { source: 'en', target: 'fr' } },
  );
  expect(
    toBlocks(documents[0]).map(({ pairs }) => pairs.map((pair) => `${pair.source} = ${pair.target}`)),
  ).toEqual([
    ['One. = Un.', 'Two halves. = Deux moitiés.'],
    ['Last. = Dernier.', 'End. = Fin.'],
  ]);
});
