import { describe, expect, it } from 'vitest';
import { csv, inputs, jsonLines, lines, readPairs } from '../../testing/samples';
import { readName } from './file-names';
import { parseLanguageTags } from './languages';
import { readCorpus } from './read-corpus';

const ENGLISH = ['I missed the bus.', 'The train is late.'];
const VARIETIES = {
  'pt-PT': ['Perdi o autocarro.', 'O comboio está atrasado.'],
  'pt-BR': ['Perdi o ônibus.', 'O trem está atrasado.'],
  'zh-Hans': ['我没赶上公交车。', '火车晚点了。'],
  'zh-Hant': ['我沒趕上公車。', '火車誤點了。'],
};
const each = (items, write) => items.map(write).join('');
const variant = (tag, text) => `<tuv xml:lang="${tag}"><seg>${text}</seg></tuv>`;
const xliffFile = (tag) =>
  `<file source-language="en-US" target-language="${tag}"><body>${each(ENGLISH, (text, at) => `<trans-unit><source>${text}</source><target>${VARIETIES[tag][at]}</target></trans-unit>`)}</body></file>`;
const segments = (texts) => each(texts, (text, at) => `<seg id="${at}">${text}</seg>`);
const columns = (header, tags) => ({
  'a.csv': csv([header, ...ENGLISH.map((text, at) => [text, ...tags.map((tag) => VARIETIES[tag][at])])]),
});

const WRITERS = {
  TMX: (tags) => ({
    'a.tmx': `<tmx><header srclang="en-US"/>${each(ENGLISH, (text, at) => `<tu>${variant('en-US', text)}${each(at ? tags.toReversed() : tags, (tag) => variant(tag.toLowerCase(), VARIETIES[tag][at]))}</tu>`)}</tmx>`,
  }),
  'one XLIFF': (tags) => ({ 'a.xlf': `<xliff>${each(tags, xliffFile)}</xliff>` }),
  'an XLIFF each': (tags) =>
    Object.fromEntries(tags.map((tag, at) => [`${at}.xlf`, `<xliff>${xliffFile(tag)}</xliff>`])),
  'WMT XML': (tags) => ({
    'a.xml': `<dataset><doc id="a"><src lang="en">${segments(ENGLISH)}</src>${each(tags, (tag) => `<ref lang="${tag}">${segments(VARIETIES[tag])}</ref>`)}</doc></dataset>`,
  }),
  columns: (tags) => columns(['en', ...tags], tags),
  'columns named in words': (tags) =>
    columns(
      tags[0] === 'pt-PT'
        ? ['English', 'Portuguese (Portugal)', 'Portuguese (Brazil)']
        : ['English', 'Chinese (Simplified)', 'Chinese (Traditional)'],
      tags,
    ),
  rows: (tags) => ({
    'a.jsonl': jsonLines(
      tags.flatMap((tag) =>
        ENGLISH.map((source, at) => ({
          src_lang: 'en',
          tgt_lang: tag.replace('-', '_'),
          source,
          target: VARIETIES[tag][at],
        })),
      ),
    ),
  }),
  'line-aligned text': (tags) => ({
    'a.en': lines(ENGLISH),
    ...Object.fromEntries(tags.map((tag) => [`a.${tag}`, lines(VARIETIES[tag])])),
  }),
};

describe.each(Object.keys(WRITERS))('%s', (format) => {
  it.each([
    ['pt-PT', 'pt-BR'],
    ['zh-Hans', 'zh-Hant'],
  ])('asks whether %s or %s is meant, and gives only that', async (...tags) => {
    const files = WRITERS[format](tags);
    const code = tags[0].slice(0, 2);
    for (const languages of [undefined, { source: 'en', target: code }])
      await expect(readPairs(files, { languages })).rejects.toThrow(`--langs en-${tags[1]}`);
    for (const target of tags) {
      const corpus = await readCorpus(inputs(files), { languages: { source: 'en', target } });
      const pairs = [];
      for await (const document of corpus.documents) pairs.push(...document.pairs);
      expect(pairs).toEqual(ENGLISH.map((source, at) => ({ source, target: VARIETIES[target][at] })));
      expect(corpus.languages).toEqual({ source: 'en', target: code });
    }
  });
});

const unit = (tag, text) => `<tu>${variant('en', 'Bus.')}${variant(tag, text)}</tu>`;
const read = async (units, pair) =>
  (await readPairs({ 'a.tmx': `<tmx>${units}</tmx>` }, { languages: pair && parseLanguageTags(pair) })).map(
    ([[, target]]) => target,
  );

it('takes two spellings of one variety as one, and a script for its region', async () => {
  expect(await read(unit('de', 'a') + unit('de-DE', 'b'))).toEqual(['a', 'b']);
  expect(await read(unit('zh-CN', 'a') + unit('zh-TW', 'b'), 'en-zh-Hant')).toEqual(['b']);
  expect(await read(unit('pt', 'a') + unit('pt-BR', 'b'), 'en-pt-PT')).toEqual(['a']);
});

it('mixes varieties only when asked to', async () => {
  const late = unit('pt-PT', 'a').repeat(2500) + unit('pt-BR', 'b');
  await expect(read(late)).rejects.toThrow('Portuguese comes as pt-PT and pt-BR');
  expect(await read(late, 'en-pt-BR')).toEqual(['b']);
  expect(await read(late, 'en-pt-any')).toHaveLength(2501);
});

it('refuses a variety that the file lacks', async () => {
  await expect(read(unit('pt-PT', 'a'), 'en-pt-BR')).rejects.toThrow('comes as pt-PT, not as pt-BR');
});

it('reads from one variety into another', async () => {
  const tmx = `<tmx><header srclang="en-US"/><tu>${variant('en-GB', 'Colour.')}${variant('en-US', 'Color.')}</tu></tmx>`;
  for (const files of [{ 'a.tmx': tmx }, { 'a.csv': 'en-US,en-GB\nColor.,Colour.\n' }]) {
    expect(await readPairs(files)).toEqual([[['Color.', 'Colour.']]]);
    expect(await readPairs(files, { languages: parseLanguageTags('en-GB-en-US') })).toEqual([
      [['Colour.', 'Color.']],
    ]);
  }
});

it.each([
  ['en-de', 'en', 'de'],
  ['English German', 'en', 'de'],
  ['en-pt-BR', 'en', 'pt-BR'],
  ['en-pt-br', 'en', 'pt-BR'],
  ['en-pt_BR', 'en', 'pt-BR'],
  ['fr-CA-es', 'fr-CA', 'es'],
  ['fr-ca-ES', 'fr', 'ca-ES'],
  ['fr-ca:es', 'fr-CA', 'es'],
  ['en-US-sr-Latn-RS', 'en-US', 'sr-Latn-RS'],
  ['en-any-de', 'en-any', 'de'],
])('%s is from %s into %s', (text, source, target) => {
  expect(parseLanguageTags(text)).toEqual({ source, target });
});

it.each(['en', 'fr-ca-es', 'en-de-xyzzy'])('%s is no clear pair', (text) => {
  expect(() => parseLanguageTags(text)).toThrow('is not a pair of languages');
});

it("takes a region in a file's name for no language", () => {
  expect(['a.fr-CA', 'a.es_AR.txt', 'pt-BR/a.txt'].map((name) => readName(name).language)).toEqual([
    'fr',
    'es',
    'pt',
  ]);
});
