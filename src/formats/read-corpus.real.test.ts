import { describe, expect, test } from 'vitest';
import { realData } from '../../testing/paths';
import { collect } from '../base/collections';
import { openFiles } from '../cli/input-files';
import { pairName, parseLanguages } from './languages';
import { readLines } from './lines';
import { readCorpus } from './read-corpus';
import type { CorpusOptions } from './reading';

/** `paths` is a folder and then, if not all of it is meant, names in it. */
async function read(paths: string, langs?: string, options: CorpusOptions = {}, reversed = false) {
  const [folder, ...names] = paths.split(' ');
  const files = await openFiles(
    (names.length > 0 ? names : ['']).map((name) => realData(`${folder}/${name}`)),
  );
  const languages = langs ? parseLanguages(langs) : undefined;
  const corpus = await readCorpus(reversed ? files.reverse() : files, { ...options, languages });
  const documents = await collect(corpus.documents);
  return { ...corpus, documents, pairs: documents.flatMap((document) => document.pairs) };
}

const lines = async (path: string) => readLines((await openFiles([realData(path)]))[0]);
const maruf = (folder: string, split: string) =>
  `corpora/maruf-en-de/${folder} concatenated_en2de_${split}_de.txt concatenated_en2de_${split}_en.txt`;

/** The counts are those of the data's README. */
const CORPORA: [paths: string, languages: string, documents: number, pairs: number, langs?: string][] = [
  ['corpora/diabla', 'en-fr', 144, 5748],
  ['corpora/diabla/dialogues', 'fr-en', 144, 5748, 'fr-en'],
  ['corpora/diabla/raw-corpus diabla.fr2en.ref diabla.fr2en.eval-filter diabla.fr2en.orig', 'fr-en', 1, 2883],
  ['corpora/tatoeba-en-fr', 'en-fr', 142_787, 142_787],
  ['corpora/tatoeba-en-de deu.txt', 'en-de', 169_197, 169_197],
  ['corpora/bcontrast train.json', 'en-de', 550, 13_845],
  ['corpora/bcontrast dev.json', 'de-en', 78, 1902, 'de-en'],
  ['corpora/ntrex', 'eu-es', 123, 1997, 'eu-es'],
  ['corpora/ntrex', 'en-zh', 123, 1997, 'en-zh'],
  ['corpora/ntrex newstest2019-ref.rus.txt DOCUMENT_IDS.tsv newstest2019-src.eng.txt', 'en-ru', 123, 1997],
  ['corpora/wmt24-chat/train', 'en-de', 493, 17_805],
  ['corpora/wmt24-chat/valid', 'en-de', 82, 2569],
  ['corpora/wmt24-chat/test', 'en-de', 67, 2041],
  ['corpora/wmt24-chat', 'en-de', 642, 22_415],
  ['corpora/xdailydialog', 'en-de', 1991, 15_741, 'en-de'],
  ['corpora/xdailydialog', 'zh-en', 1991, 15_741, 'zh-en'],
  [maruf('IWSLT2017', 'dev'), 'en-de', 93, 8967],
  [maruf('IWSLT2017', 'test'), 'en-de', 23, 2271],
  ['corpora/maruf-en-de/NC-2016', 'en-de', 155, 2999],
  ['corpora/maruf-en-de/Europarl7', 'en-de', 360, 5134],
  ['corpora/maruf-en-de', 'en-de', 631, 19_371],
  ['corpora/bi-msmt-en-ru', 'en-ru', 1156, 14_919],
  ['corpora/doclevel-ost-en-de ost.de ost.en', 'en-de', 1, 4997],
  ['corpora/doclevel-ost-en-de ost-small.tok.en ost-small.tok.de', 'en-de', 4, 4997],
  ['corpora/bmeld train_sent_emo.csv', 'en-zh', 1036, 9987],
  ['corpora/bmeld dev_sent_emo.csv', 'en-zh', 108, 1084],
  ['corpora/pdc-zh-en', 'zh-en', 401, 9634],
  ['formats/wmt-xml wmttest2022.de-fr.all.xml', 'de-fr', 271, 1984],
  ['formats/wmt-xml', 'de-fr', 271, 1984, 'de-fr'],
  ['formats/wmt-xml/format-tools', 'en-ha', 73, 1005],
  ['formats/wmt-sgm', 'en-zh', 123, 1997],
  ['formats/iwslt-xml', 'en-de', 12, 1080],
  ['formats/tmx', 'en-fr', 31, 3071],
  ['formats/moses-docid', 'en-zh', 195, 2011],
  ['formats/tsv', 'en-fr', 200, 200],
  ['formats/jsonl full_data.ende.jsonl', 'en-de', 500, 500],
  ['formats/jsonl full_data_2015.jsonl', 'en-zh', 9, 9],
];

describe.each(CORPORA)('%s as %s', (paths, languages, documents, pairs, langs = undefined) => {
  test.each(pairs > 10_000 ? [false] : [false, true])(
    'has the published counts (files reversed: %s)',
    async (reversed) => {
      const corpus = await read(
        paths,
        langs,
        { encoding: paths.includes('bmeld') ? 'gb18030' : undefined },
        reversed,
      );
      expect([pairName(corpus.languages ?? {}), corpus.documents.length, corpus.pairs.length]).toEqual([
        languages,
        documents,
        pairs,
      ]);
      expect(new Set(corpus.documents.map(({ id }) => id)).size).toBe(documents);
      expect(
        corpus.pairs.filter(({ source, target }) =>
          /[\r\ufffd]|^<(2?en|sp|d)>|__eou__/.test(source + target),
        ),
      ).toEqual([]);
    },
  );
});

test('OPUS ids beside the text give a document for each film', async () => {
  for (const [language, count] of [
    ['ru', 2615],
    ['eu', 29],
  ] as const) {
    const { documents, pairs } = await read('formats/opus-ids-tsv', `en-${language}`);
    const rows = (await lines(`formats/opus-ids-tsv/pairs-${language}.txt`)).map((line) => line.split('\t'));
    expect(pairs).toHaveLength(count);
    expect(pairs).toEqual(rows.map((cells) => ({ source: cells[4].trim(), target: cells[5].trim() })));
    expect(documents).toHaveLength(rows.filter((cells, at) => cells[0] !== rows[at - 1]?.[0]).length);
  }
});

test('XLIFF gives the sentences of the same documents in plain text', async () => {
  const [xliff, plain] = await Promise.all([read('formats/xliff'), read('formats/moses-docid')]);
  expect(xliff.documents.map(({ id }) => id)).toEqual(['191', '192', '193', '194', '195']);
  const squeezed = (value: unknown) => JSON.stringify(value).replace(/\s/g, '');
  expect(xliff.documents.map(squeezed)).toEqual(plain.documents.slice(0, 5).map(squeezed));
});

test('WMT XML carries its systems, in step with the pairs', async () => {
  const corpus = await read('formats/wmt-xml/format-tools');
  const [system] = await corpus.readSystems();
  expect(system).toEqual({
    name: 'MT',
    translations: (await lines('formats/wmt-xml/format-tools/sample-hyp.ha')).map((line) => line.trim()),
  });
  expect((await read('formats/wmt-xml', 'de-fr')).systemNames).toHaveLength(6);
});

test('a folder of WMT22 text files gives two references and the systems', async () => {
  const { pairs, systemNames } = await read('outputs/wmt22', 'en-de');
  expect(systemNames).toEqual(['Online-W', 'OpenNMT', 'PROMT']);
  expect(pairs.map(({ references }) => references?.[0])).toEqual(
    (await lines('outputs/wmt22/generaltest2022.en-de.ref.B.de')).map((line) => line.trim()),
  );
});

test('rows whose direction alternates are turned, kept or left out', async () => {
  const first = async (direction: CorpusOptions['direction']) =>
    (await read('corpora/wmt24-chat/valid', undefined, { direction })).pairs;
  expect((await first('turn'))[0]).toEqual({ source: "Well it's like that.", target: 'Naja es geht so.' });
  expect((await first('as-written'))[0].source).toBe('Naja es geht so.');
  const backward = await read('corpora/wmt24-chat/valid', 'de-en', { direction: 'only' });
  expect((await first('only')).length + backward.pairs.length).toBe(2569);
});

test.each([
  ['corpora/ntrex', /Choose two of these languages/],
  ['formats/wmt-xml', /several pairs of languages/],
  ['formats/srt', /must be aligned first/],
  ['corpora/bible-nt-eu-es/eu', /must be aligned first/],
  ['contrastive/discevalmt anaphora.json', /is a contrastive set/],
  [
    'corpora/doclevel-ost-en-de ost.en ost-small.tok.de',
    /ost\.en has 4,997 lines, but .*ost-small\.tok\.de has 5,000 lines/,
  ],
])('%s is refused with its cause', async (paths, message) => {
  await expect(read(paths)).rejects.toThrow(message);
});
