/** However a file was saved, it gives the pairs of the clean file, or a message that names the cause. */
import { describe, expect, it } from 'vitest';
import {
  CHOICES,
  CORPUS_WRITERS,
  csv,
  inputs,
  lines,
  readPairs,
  SET_WRITERS,
  tableOf,
  TALKS,
  workbook,
} from '../../testing/samples';
import { detectKind } from './detect-kind';
import { fileFromBytes, fileFromText } from './input-file';
import { readLines } from './lines';
import { readContrastiveSet } from './read-contrastive';
import { readScores } from './scores';

const SAVED = {
  'a byte-order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'no final newline': (text) => text.trimEnd(),
  'blank lines at the end': (text) => `${text}\n\n`,
};

/** The files, once for each that is text, with that one saved differently. */
function resaved(files, save) {
  const names = Object.keys(files).filter((name) => typeof files[name] === 'string');
  return names.map((name) => ({ ...files, [name]: save(files[name]) }));
}

describe.each(Object.keys(SAVED))('with %s', (way) => {
  it('every corpus format gives the same pairs', async () => {
    for (const [format, write] of Object.entries(CORPUS_WRITERS)) {
      const clean = await readPairs(write(TALKS));
      for (const files of resaved(write(TALKS), SAVED[way]))
        expect(await readPairs(files), format).toEqual(clean);
    }
  });

  it('every set format gives the same items', async () => {
    const read = async (files) => (await readContrastiveSet(inputs(files))).items;
    for (const [format, write] of Object.entries(SET_WRITERS)) {
      const clean = await read(write(CHOICES));
      for (const files of resaved(write(CHOICES), SAVED[way]))
        expect(await read(files), format).toEqual(clean);
    }
  });

  it('a score file gives the same scores', async () => {
    expect(await readScores(inputs({ a: SAVED[way]('-1.5\n2e-3\n-inf\n') })[0])).toEqual([
      -1.5,
      0.002,
      -Infinity,
    ]);
  });
});

it.each([
  ['windows-1251', 'Он сказал, что это была не его лампа, и мы пошли домой.'],
  ['gb18030', '我们今天买了一个很大的灯，他说这不是他的，所以我们就回家了。'],
  ['windows-1252', 'Elle a dit « l’œuf coûte 3 € », et c’était vrai.'],
  ['macintosh', 'Die Tür war für die Bäume zu groß, schön wäre es.'],
])('text in %s is refused until its encoding is named', async (encoding, sentence) => {
  const codes = new Map();
  const decoder = new TextDecoder(encoding);
  const add = (...bytes) => codes.set(decoder.decode(Uint8Array.from(bytes), { stream: true }), bytes);
  for (let first = 0; first < 256; first++)
    if (encoding !== 'gb18030' || first < 128) add(first);
    else if (first > 0xa0 && first < 0xf8)
      for (let second = 0xa1; second < 0xff; second++) add(first, second);
  const bytes = Uint8Array.from([...`${sentence}\n`.repeat(3)].flatMap((character) => codes.get(character)));
  await expect(readLines(fileFromBytes('a', bytes))).rejects.toThrow(
    /^a, line 1: these bytes are not UTF-8.*--encoding/,
  );
  expect(await readLines({ ...fileFromBytes('a', bytes), encoding })).toEqual(Array(3).fill(sentence));
});

it('UTF-16 without its mark is refused until it is named, and a mark wins over a name', async () => {
  const file = fileFromBytes('a', Buffer.from('One.\nTwo.\n', 'utf16le'));
  await expect(readLines({ ...file, found: true })).rejects.toThrow('UTF-16 without a byte-order mark');
  expect(await readLines({ ...file, encoding: 'utf-16le' })).toEqual(['One.', 'Two.']);
  expect(await readLines({ ...fileFromText('a', '\ufeffTür'), encoding: 'windows-1252' })).toEqual(['Tür']);
});

it('a damaged byte is refused with its line, never replaced', async () => {
  const bytes = Buffer.concat([Buffer.from('schön\ngrün\nTür\n'), Buffer.from([0x66, 0xfc, 0x72])]);
  await expect(readLines(fileFromBytes('a.de', bytes))).rejects.toThrow(
    'a.de, line 4: these bytes are not UTF-8',
  );
});

const [HEADER, ...ROWS] = tableOf(TALKS);
it.each([
  ['semicolons', csv([HEADER, ...ROWS], ';')],
  ["Excel's sep= line", `sep=;\n${csv([HEADER, ...ROWS], ';')}`],
  ['quoted tabs', csv([HEADER, ...ROWS], '\t')],
  ['a title row', csv([['Talks of 2024', '', ''], [], HEADER, ...ROWS])],
  ['another header case', csv([['Doc ID', 'SOURCE', ' Target Text'], ...ROWS])],
  ['columns in another order', csv([HEADER, ...ROWS].map((cells) => cells.toReversed()))],
  ['a repeated header', csv([HEADER, ...ROWS.slice(0, 2), HEADER, ...ROWS.slice(2)])],
  ['an empty row', csv([HEADER, ...ROWS.toSpliced(1, 0, ['', '', ''])])],
  ['no header', csv(ROWS)],
  [
    'a space after each comma',
    lines([HEADER, ...ROWS].map((cells) => cells.map((cell) => csv([[cell]]).trim()).join(', '))),
  ],
])('a table with %s gives the same pairs', async (_, text) => {
  expect(await readPairs({ 'talks.csv': text })).toEqual(TALKS);
});

const SET_ROWS = [
  ['incorrect', 'source', 'correct'],
  ...CHOICES.map(({ source, right, wrong }) => [wrong, source, right]),
];
it.each([
  ['a title row', csv([['Pronouns'], [], ...SET_ROWS])],
  ["Excel's sep= line", `sep=;\n${csv(SET_ROWS, ';')}`],
  ['CRs for line ends', csv(SET_ROWS).replaceAll('\n', '\r')],
  ['a workbook around it', workbook(SET_ROWS)],
])('a set with %s is still taken for a set', async (_, content) => {
  expect(await detectKind(inputs({ a: content }))).toBe('sets');
});

it('blank lines or a repeated reference do not turn a set round', async () => {
  const pairs = [...CHOICES, ...CHOICES.toReversed()];
  const files = {
    'a.en': lines(pairs.map(({ source }, at) => `${source} ${at}`)),
    'a.fr': `${lines(pairs.map(({ right }) => `<p>${right}</p>`))}\n\n\n`,
  };
  expect((await readContrastiveSet(inputs(files))).items[0].source).toBe('It was big. 0');
});

it.each(['\r', '\u2028', '\u2029', '\x85', '\f'])('%j inside a line does not end it', async (mark) => {
  const talks = TALKS.map((pairs) => pairs.map(([source, target]) => [source.replace(' ', mark), target]));
  for (const format of ['blank lines', 'TSV', 'CSV', 'JSONL', 'TMX', 'WMT SGM'])
    expect(await readPairs(CORPUS_WRITERS[format](talks)), format).toEqual(talks);
});

it('an empty reference line keeps its place', async () => {
  const talks = [TALKS[0].with(1, [TALKS[0][1][0], '']), TALKS[1]];
  for (const format of [
    'blank lines',
    '<d> lines',
    'an id file',
    'TSV',
    'CSV',
    'xlsx',
    'JSONL',
    'WMT XML',
    'TMX',
  ])
    expect(await readPairs(CORPUS_WRITERS[format](talks)), format).toEqual(talks);
});

it('unequal lengths are refused with both counts and both names', async () => {
  await expect(readPairs({ 'a.en': 'x\n'.repeat(1200), 'a.de': 'y\n'.repeat(1199) })).rejects.toThrow(
    'a.en has 1,200 lines, but a.de has 1,199 lines',
  );
});

it('documents that are out of step are refused, though the lengths agree', async () => {
  await expect(readPairs({ 'a.en': '<d>\na\nb\n<d>\nc\n', 'a.de': '<d>\na\n<d>\nb\nc\n' })).rejects.toThrow(
    /a\.en, line 3: .*out of step/,
  );
});

it('a line too many is refused, though blank lines at the end make up for it', async () => {
  await expect(readPairs({ 'a.en': 'a\nb\nc\n\nd\n', 'a.de': 'a\nb\n\nd\n\n' })).rejects.toThrow(
    /a\.en, line 4: .*out of step/,
  );
});

it.each([
  [
    ['"Go on.', '"Weiter.'],
    ['And then?', 'Und dann?'],
    ['The end."', 'Das Ende."'],
  ],
  [
    ['Go on.', '"Weiter.'],
    ['And then?', 'Und dann?'],
    ['The end.', 'Das Ende."'],
  ],
  [
    ['"Go on.', 'Weiter.'],
    ['And then?"', 'Und dann?'],
    ['It is 5" long.', 'Es ist lang.'],
  ],
])('an unbalanced quote in a TSV swallows nothing (%#)', async (...pairs) => {
  expect((await readPairs({ 'a.tsv': lines(pairs.map((pair) => pair.join('\t'))) })).flat()).toEqual(pairs);
});

it.each([
  ['never closed', 'a,"b\nc,d\n'],
  ['closed by the quote of a later cell', 'a,"b\nc,"d, e"\n'],
])('a quote in a CSV that is %s is refused with its line', async (_, rows) => {
  await expect(readPairs({ 'a.csv': `source,target\n${rows}` })).rejects.toThrow(
    'a.csv, line 2: a cell opens a quote',
  );
});

it('a quoted cell may run over lines, and over the pieces in which a file is read', async () => {
  const row = `"${'One.\n'.repeat(99)}Two.","Eins,\n""Zwei""." \n`;
  const files = { 'a.csv': `source,target\n${row.repeat(1500)}` };
  expect((await readPairs(files)).flat()).toEqual(
    Array(1500).fill([`${'One. '.repeat(99)}Two.`, 'Eins, "Zwei".']),
  );
  await expect(readPairs({ 'a.csv': `${files['a.csv']}a,b,c\n` })).rejects.toThrow(
    'line 151502: it has 3 columns',
  );
});

it.each([
  ['1.5\n\n2.5\n', 'a, line 2: it is blank'],
  ['1.5\nnan\n', 'a, line 2: “nan” is not a number'],
  ['1,234\n2,345\n', 'a, line 1: “1,234” is not a number'],
])('the score file %j is refused', async (text, message) => {
  await expect(readScores(fileFromText('a', text))).rejects.toThrow(message);
});

it('a score file may have a heading and decimal commas', async () => {
  expect(await readScores(fileFromText('a', 'Score\n"−1,5"\n1,234\n'))).toEqual([-1.5, 1.234]);
});

it('scores may be a column of a table', async () => {
  expect(await readScores(fileFromText('a', 'Run 3;;\nid;Score;\n1;-1,5;\n2;2;\n'))).toEqual([-1.5, 2]);
  await expect(readScores(fileFromText('a', 'id,score\n1,-1,5\n'))).rejects.toThrow(
    'line 2: “1,-1,5” is not',
  );
});

it("an answer names a candidate's column by its number, and is never assumed", async () => {
  const read = (answers) =>
    readContrastiveSet(
      inputs({
        'a.csv': csv([
          ['source', 'option 2', 'option 1', 'answer'],
          ...answers.map((answer) => ['It.', 'Sie.', 'Er.', answer]),
        ]),
      }),
    );
  const { items } = await read(['2.0', '1.0']);
  expect(items.map(({ candidates, answer }) => candidates[answer])).toEqual(['Sie.', 'Er.']);
  await expect(read(['2', ''])).rejects.toThrow('a.csv, line 3: this item has no answer');
});
