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

it.each([
  ['00:00:01 --> 00:00:04', 1, 4],
  ['0:0:1,5-->0:0:4,25 X1:40 X2:600', 1.5, 4.25],
  ['00:00:01:500 —> 00:00:04:000', 1.5, 4],
  ['100:00:01.000\t-->\t100:00:04.000', 360_001, 360_004],
])('reads the times %j', (timing, start, end) => {
  expect(isSubtitles(['', '1', timing, 'Hi'])).toBe(true);
  expect(read(`1\n${timing}\nHi`).times).toEqual([{ start, end }]);
});

it.each([
  ['It&#39;s &#x41;&amp;lt;B&nbsp;caf&eacute;&lrm;', "It's A&lt;B café"],
  [' \nAfter a space', 'After a space'],
  ['\nAfter a stripped space', 'After a stripped space'],
  ['Above\n \nbelow', 'Above below'],
  ['Said\n \nNOTE unsaid', 'Said'],
  ['<v.loud Ann Lee><c.red.big>Hi</c></v> <00:01.500><lang fr>toi</lang>', 'Hi toi'],
  ['<ruby>漢<rt>かん</rt>字<rt>じ</ruby>', '漢字'],
  ['Room\n12', 'Room 12'],
])('reads the WebVTT cue %j', (payload, text) => {
  for (const gap of ['\n\nname\n', '\n \nname\n', '\n\n']) {
    const file = `WEBVTT - a title\n\nSTYLE\n::cue { color: red }\n\n00:01.000 --> 00:02.000\n${payload}${gap}00:03.000 --> 00:04.000\nNext`;
    expect(read(file).sentences).toEqual([text, 'Next']);
  }
});

it('reads what editors put into SubRip, with or without its numbers', () => {
  const cues = [
    '{\\an8}<font color="red">One</font><br>two\\Nthree',
    '42',
    'R&D <3 <Enter> it&#39;s {i}so{/i}',
  ];
  for (const number of [(at) => `${at + 1}\n`, () => ''])
    expect(
      read(cues.map((text, at) => `${number(at)}00:00:0${at},000 --> 00:00:0${at},900\n${text}\n`).join('\n'))
        .sentences,
    ).toEqual(['One two three', '42', "R&D <3 <Enter> it's so"]);
});

it.each([
  ['roll', [' \nA b.', 'A b.\n ', 'A\u00a0b.\nNo.', 'No.\n ', 'No.\nNo.'], ['A b.', 'No.', 'No.'], [0, 2, 4]],
  ['roll by three', ['A', 'A\nB', 'A\nB\nC', 'B\nC\nD'], ['A', 'B', 'C', 'D'], [0, 1, 2, 3]],
  ['grow', ['A', 'A b.', 'A b.\nC', 'A b.\nC d.'], ['A b.', 'C d.'], [0, 2]],
  ['repeat', ['No.', 'No.', 'No.'], ['No.', 'No.', 'No.'], [0, 1, 2]],
])('gives each line once where captions %s', (_, cues, sentences, starts) => {
  const blocks = cues.map((text, at) => `00:0${at}.000 --> 00:0${at + 1}.000\n${text}`);
  expect(read(['WEBVTT', ...blocks].join('\n\n'))).toMatchObject({
    sentences,
    times: starts.map((start) => ({ start })),
  });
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
