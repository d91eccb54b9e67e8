/** Seeded property tests: what is written is read back, and damage gives a message, never a crash. */
import fc from 'fast-check';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { CHOICES, CORPUS_WRITERS, inputs, lines, readPairs, SET_WRITERS, TALKS } from '../../testing/samples';
import { concatBytes } from '../base/collections';
import { InputError } from '../base/errors';
import { formatCodes, parseCodes } from '../text/bpe/codes';
import { unpackFiles } from './archives';
import { fileFromText, readBytes } from './input-file';
import { readLines } from './lines';
import { readContrastiveSet } from './read-contrastive';
import { bytesOf, readSafetensors, safetensorsHeader } from './safetensors';
import { readScores } from './scores';
import { readSubtitles } from './subtitles';

const check = (arbitrary, holds, numRuns = 60) =>
  fc.assert(fc.asyncProperty(arbitrary, holds), { seed: 4, numRuns });
const list = (arbitrary, maxLength = 4) => fc.array(arbitrary, { minLength: 1, maxLength });

const PIECES = [
  ...'",;|\'&<>\\{}[]#=- \r\u2028\x85\xa0ß語😀',
  '""',
  '&amp;',
  '</seg>',
  'word',
  'Wort ',
  '12',
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''));
const sentence = fc.tuple(noise, noise).map(([before, after]) => `${before} said it ${after}`.trim());
const pair = fc.tuple(sentence, sentence);

/** One file with some bytes cut out, put in or replaced. */
const damaged = (files) =>
  fc
    .tuple(
      fc.constantFrom(...Object.keys(files)),
      fc.nat(),
      fc.constantFrom(0, 1, 7, 40, 1e6),
      fc.oneof(fc.uint8Array({ maxLength: 2 }), fc.constantFrom(...PIECES, '\n', '\t', 'null').map(strToU8)),
    )
    .map(([name, place, cut, added]) => {
      const bytes = typeof files[name] === 'string' ? strToU8(files[name]) : files[name];
      const at = place % bytes.length;
      return { ...files, [name]: concatBytes([bytes.subarray(0, at), added, bytes.subarray(at + cut)]) };
    });

/** Either a message, or a result that `judge` accepts. */
const survives = (read, judge) => async (files) => {
  let result;
  try {
    result = await read(files);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).not.toMatch(/undefined[.,:]|NaN|\[object/);
    return;
  }
  judge?.(result, files);
};

const sizeOf = (files) =>
  Object.values(files).reduce((total, content) => total + Buffer.from(content).length, 0);

/**
 * Where only a few bytes changed, no row's text is joined to another's, and all but two rows are whole. A larger
 * cut can leave a sound file that says something else.
 */
const keepsRows = (clean, cleanFiles) => (rows, files) => {
  if (sizeOf(cleanFiles) - sizeOf(files) > 7) return;
  for (const row of rows) {
    const texts = row.filter((text) => clean.flat().includes(text));
    expect(
      clean.some((own) => texts.every((text) => own.includes(text))),
      row.join(' | '),
    ).toBe(true);
  }
  const whole = clean.filter((own) => rows.some((row) => own.every((text) => row.includes(text))));
  expect(whole.length, JSON.stringify(rows)).toBeGreaterThanOrEqual(clean.length - 2);
};

it.each([
  ['shifted', TALKS.flat().map(([source], at) => [source, TALKS.flat().at(at - 1)[1]])],
  ['garbled', TALKS.flat().map(([source, target]) => [source, target.slice(1)])],
  ['lost', TALKS.flat().slice(0, 2)],
])('%s pairs do not pass for surviving damage', (_, rows) =>
  expect(survives(() => rows, keepsRows(TALKS.flat(), {}))({})).rejects.toThrow(),
);

describe.each(Object.entries(CORPUS_WRITERS))('%s', (format, write) => {
  const languages = { source: 'en', target: format === 'DiaBLa' ? 'fr' : 'de' };
  // With a damaged name the target's column would be taken for some other, which only a note says.
  const roles = /^[CT]SV$/.test(format) ? { target: 'target' } : undefined;
  it('gives back any text', () =>
    check(list(list(pair)), async (talks) => {
      // In a TSV, a cell between quotes may be a quoted cell.
      if (format === 'TSV') fc.pre(!talks.flat(2).some((text) => /^".*"$/s.test(text)));
      expect(await readPairs(write(talks), { languages })).toEqual(talks);
    }));
  it('survives damage', () =>
    check(
      damaged(write(TALKS)),
      survives(
        async (files) => (await readPairs(files, { languages, roles })).flat(),
        keepsRows(TALKS.flat(), write(TALKS)),
      ),
    ));
});

describe.each(Object.entries(SET_WRITERS))('the set format %s', (_, write) => {
  const read = (files) => readContrastiveSet(inputs(files), { languages: { source: 'en', target: 'de' } });
  const choice = fc.record({ context: pair, source: sentence, right: sentence, wrong: sentence });
  it('gives back any text', () =>
    check(list(choice), async (choices) => {
      const { items } = await read(write(choices));
      expect(
        items.map(({ sourceContext, targetContext, source, candidates: [right, wrong] }) => {
          return { context: [...sourceContext, ...targetContext], source, right, wrong };
        }),
      ).toEqual(choices);
    }));
  const readRows = async (files) =>
    (await read(files)).items.map(({ source, candidates }) => [source, ...candidates]);
  const rows = CHOICES.map(({ source, right, wrong }) => [source, right, wrong]);
  it('survives damage', () =>
    check(damaged(write(CHOICES)), survives(readRows, keepsRows(rows, write(CHOICES)))));
});

it('lines do not depend on where the bytes are cut', () =>
  check(
    fc.tuple(list(sentence), fc.integer({ min: 1_000, max: 90_000 }), fc.boolean()),
    async ([some, size, wide]) => {
      const texts = Array(3_000).fill(some).flat();
      const bytes = Buffer.from(`\ufeff${texts.join('\r\n')}`, wide ? 'utf16le' : 'utf8');
      function* open() {
        for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
      }
      expect((await readLines({ name: 'a', size: bytes.length, open })).join('\n')).toBe(texts.join('\n'));
    },
    25,
  ));

it('scores keep every digit', () =>
  check(list(fc.double({ noNaN: true }), 20), async (scores) => {
    expect(await readScores(fileFromText('a', lines(scores.map(String))))).toEqual(
      scores.map((score) => score + 0),
    );
  }));

it('archives give back any bytes', () =>
  check(
    list(fc.uint8Array({ maxLength: 300 }).map((bytes) => Uint8Array.of(65, ...bytes))),
    async (contents) => {
      const packed = contents.map((bytes, at) => [at, at % 2 ? gzipSync(bytes) : [bytes, { level: at }]]);
      const files = await unpackFiles(inputs({ zip: zipSync(Object.fromEntries(packed)) }));
      expect(await Promise.all(files.map(readBytes))).toEqual(contents);
    },
  ));

it('BPE codes give back any merge, also with a CR or U+2028 in it', () => {
  const symbol = list(fc.constantFrom(...'ab\r\u2028\x85\t', '</w>')).map((pieces) => pieces.join(''));
  return check(
    fc.tuple(
      list(fc.tuple(symbol, symbol)),
      fc.constantFrom('subword-nmt', 'fastbpe'),
      fc.constantFrom('\n', '\r\n'),
    ),
    async ([merges, program, ending]) => {
      expect(parseCodes('codes', formatCodes(merges, program).replaceAll('\n', ending))).toEqual(merges);
    },
    200,
  );
});

it('subtitles give back any cues', () =>
  check(list(sentence.filter((text) => /^[ -~]+$/.test(text) && !/[<&{]/.test(text))), async (texts) => {
    const cues = texts.flatMap((text, at) => [
      `${at + 1}`,
      `00:00:0${at},000 --> 00:00:0${at},500`,
      text,
      '',
    ]);
    expect(readSubtitles('a.srt', cues, 'en').sentences).toEqual(texts);
  }));

const TEXT = strToU8(CORPUS_WRITERS.CSV(TALKS)['talks.csv']);
const TENSOR = [safetensorsHeader([{ name: 'a', shape: [2] }], {}), bytesOf(Float32Array.of(1, 2))];
const WORDS = ['one', 'two', 'three', 'four', 'five'];
const rowsOf = (values) => values.map((value) => [value]);
const MERGES = WORDS.map((word, at) => [word, `${at}</w>`]);
const SCORES = [1.25, -2e-3, 17.5, 8.125, -40.5];

it.each([
  [
    'zip',
    zipSync({ 'a.csv': TEXT }),
    async (file) => (await readPairs({ 'a.zip': file })).flat(),
    TALKS.flat(),
  ],
  [
    'gzip',
    gzipSync(TEXT, { mtime: 0 }),
    async (file) => (await readPairs({ 'a.csv.gz': file })).flat(),
    TALKS.flat(),
  ],
  [
    'scores',
    lines(['score', ...SCORES.map((score) => score.toFixed(4))]),
    async (file) => rowsOf(await readScores(inputs({ file })[0])),
    rowsOf(SCORES),
  ],
  [
    'BPE codes',
    formatCodes(MERGES, 'subword-nmt'),
    (file) => parseCodes('a', new TextDecoder().decode(file)),
    MERGES,
  ],
  [
    'subtitles',
    lines(WORDS.map((word, at) => `${at + 1}\n00:00:0${at},000 --> 00:00:0${at},900\n<i>${word}</i>\n`)),
    async (file) => rowsOf(readSubtitles('a', await readLines(inputs({ file })[0]), 'en').sentences),
    rowsOf(WORDS),
  ],
])('%s survives damage', (_, file, read, rows) =>
  check(
    damaged({ file }),
    survives(({ file }) => read(file), keepsRows(rows, { file })),
    300,
  ),
);

it('safetensors survives damage', () =>
  check(
    damaged({ file: concatBytes(TENSOR) }),
    survives(
      ({ file }) => readSafetensors(file, 'a'),
      // The format has no checksum, so values may be damaged. They are still the bytes that follow the header.
      ({ tensors }, { file }) => {
        const start = 8 + Buffer.from(file).readUInt32LE();
        for (const { values } of tensors.values())
          expect(bytesOf(values)).toEqual(file.slice(start, start + 8));
      },
    ),
    300,
  ));

it('a damaged archive never gives other text', () =>
  check(
    fc.tuple(fc.nat(), fc.integer({ min: 1, max: 255 }), fc.boolean()),
    async ([place, flip, isZip]) => {
      const bytes = isZip ? zipSync({ 'a.csv': TEXT }) : gzipSync(TEXT, { mtime: 0 });
      bytes[10 + (place % (bytes.length - 10))] ^= flip;
      await survives(async () => {
        for (const file of await unpackFiles(inputs({ a: bytes })))
          expect(await readBytes(file)).toEqual(TEXT);
      })();
    },
    300,
  ));
