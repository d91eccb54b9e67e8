import { gzipSync, strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { CORPUS_WRITERS, csv, inputs, lines, readPairs, tableOf, TALKS } from '../../testing/samples';
import { collect } from '../base/collections';
import { detectKind } from './detect-kind';
import { readCorpus } from './read-corpus';
import { writeCorpusJsonl } from './write-jsonl';

const EN_DE = { source: 'en', target: 'de' };
const bytesOf = (content) => (typeof content === 'string' ? strToU8(content) : content);
const documentsOf = async (files, options) => collect((await readCorpus(inputs(files), options)).documents);

describe.each(Object.keys(CORPUS_WRITERS))('%s', (format) => {
  const files = CORPUS_WRITERS[format](TALKS);
  const languages = format === 'DiaBLa' ? { source: 'en', target: 'fr' } : EN_DE;

  it('gives its documents, in either direction', async () => {
    expect(await detectKind(inputs(files))).toBe('corpus');
    expect(await readPairs(files, { languages })).toEqual(TALKS);
    expect(await readPairs(files, { languages: { source: languages.target, target: 'en' } })).toEqual(
      TALKS.map((pairs) => pairs.map((pair) => pair.toReversed())),
    );
  });

  it('is read from .gz and from .zip', async () => {
    const entries = Object.entries(files).map(([name, content]) => [name, bytesOf(content)]);
    const gzipped = Object.fromEntries(entries.map(([name, bytes]) => [`${name}.gz`, gzipSync(bytes)]));
    const zip = zipSync({ talks: { ...Object.fromEntries(entries), 'README.md': strToU8('# Talks') } });
    expect(await readPairs(gzipped, { languages })).toEqual(TALKS);
    expect(await readPairs({ 'all.zip': zip }, { languages })).toEqual(TALKS);
  });
});

it.each(['TSV', 'CSV', 'xlsx', 'JSONL', 'WMT XML', 'TMX', 'XLIFF 2', 'BConTrasT'])(
  '%s is recognised without its extension',
  async (format) => {
    const [content] = Object.values(CORPUS_WRITERS[format](TALKS));
    expect(await readPairs({ download: content })).toEqual(TALKS);
  },
);

it('reads JSON whose one entry is on a line of its own', async () => {
  const dialogue = [{ utteranceID: 0, speaker: 'agent', source: 'Hello.', target: 'Hallo.' }];
  const text = `{\n"utterances": {"0": {"language": "english", "original_text": "Hi.", "reference_translation": "Salut."}}\n}`;
  expect(await readPairs({ 'a.json': text })).toEqual([[['Hi.', 'Salut.']]]);
  expect(await readPairs({ 'b.json': JSON.stringify({ a: dialogue }) })).toEqual([[['Hello.', 'Hallo.']]]);
});

it('takes a file with no references as text to translate', async () => {
  const corpus = await readCorpus(inputs({ 'notes.en': 'One.\nTwo.\n\nThree.\n' }));
  expect((await collect(corpus.documents)).map(({ pairs }) => pairs.length)).toEqual([2, 1]);
  expect([...corpus.notes]).toContain('There are no references, so this is text to translate.');
});

it('asks about columns that it cannot tell, and follows the answer', async () => {
  const files = { 'a.csv': csv([['first', 'second', 'third'], ...TALKS[0].map(([en, de]) => [de, en, de])]) };
  await expect(readPairs(files, { header: true })).rejects.toThrow(
    /which of its columns \(first, second, third\)/,
  );
  const roles = { second: 'source', 3: 'target' };
  expect((await readPairs(files, { header: true, roles })).flat()).toEqual(TALKS[0]);
  await expect(readPairs(files, { header: true, roles: { ...roles, fourth: 'domain' } })).rejects.toThrow(
    'There is no column or file “fourth”',
  );
});

it('keeps or strips tags as asked', async () => {
  const files = { 'a.en': '<2de> One <i>cat</i>.\n', 'a.de': '<2de> Eine Katze.\n' };
  expect(await readPairs(files, { strip: ['<i>', '</i>'] })).toEqual([[['One cat.', 'Eine Katze.']]]);
  expect((await readPairs(files, { keepTags: true }))[0][0][1]).toBe('<2de> Eine Katze.');
});

it('marks the rows that it keeps in the other direction', async () => {
  const [{ pairs }] = await documentsOf(CORPUS_WRITERS.BConTrasT(TALKS), { direction: 'as-written' });
  expect(pairs[1]).toEqual({ source: TALKS[0][1][1], target: TALKS[0][1][0], reversed: true });
});

it("joins a system's SGM to the source by document, whatever its order and spelling", async () => {
  const output = (id, texts) =>
    `<DOC sysid=mine docid="${id}" sysid="ref">${texts.map((text, at) => `<seg id=${at + 1}>${text}</seg>`).join('')}</DOC>`;
  const files = {
    ...CORPUS_WRITERS['WMT SGM'](TALKS),
    'mine.sgm': `<tstset trglang="de">${output('talk2', ['d & <unk>', ''])}${output('talk1', [...'abc'])}</tstset>`,
  };
  expect(await (await readCorpus(inputs(files))).readSystems()).toEqual([
    { name: 'mine', translations: ['a', 'b', 'c', 'd & <unk>', ''] },
  ]);
});

it('reads back its own JSONL, with references, domains and splits', async () => {
  const documents = [
    { id: 'a', pairs: [{ source: 'One\u2028two.', target: 'Eins.' }], split: 'train' },
    {
      id: 'b',
      pairs: [{ source: 'Two.', target: 'Zwei.', references: ['Zwo.'] }],
      domain: 'x',
      split: 'test',
    },
  ];
  expect(await documentsOf({ 'a.jsonl': (await collect(writeCorpusJsonl(documents))).join('') })).toEqual(
    documents,
  );
});

it.each([
  [
    'a.jsonl',
    lines(['{"source": "a", "target": "b"}', '{"source": "a",']),
    'a.jsonl, line 2: this is not valid JSON',
  ],
  [
    'a.jsonl',
    lines(['{"source": "a", "target": "b"}', '{"source": "c"}']),
    'line 2: the row “c” has no “target”',
  ],
  [
    'a.csv',
    `${csv(tableOf(TALKS))}talk2,Yes,please,Ja\n`,
    'a.csv, line 7: it has 4 columns where the table has 3',
  ],
  ['a.tmx', CORPUS_WRITERS.TMX(TALKS)['talks.tmx'].slice(0, -30), 'the file is cut short'],
  [
    'a.sgm',
    '<srcset>\n<doc docid="a">\n<seg>One\n<seg>Two</seg></doc>',
    'a.sgm, line 3: <seg> is never closed',
  ],
  ['a.srt', '1\n00:00:01,000 --> 00:00:02,000\nHello.\n', 'must be aligned first'],
  ['a.pdf', '%PDF-1.7', 'it is a PDF'],
  ['a.gz', gzipSync(strToU8(csv(tableOf(TALKS)))).slice(0, -30), 'damaged or cut short'],
  ['a.txt', '', 'there are no sentences'],
])('refuses a bad %s with its cause (%#)', async (name, content, message) => {
  await expect(readPairs({ [name]: content })).rejects.toThrow(message);
});

it('reads a pair of files that are named like a licence', async () => {
  const files = {
    'notice.en': 'Keep out.\n',
    'notice.de': 'Kein Zutritt.\n',
    'terms.en': 'No refunds.\n',
    'terms.de': 'Kein Umtausch.\n',
  };
  expect((await readPairs(files, { languages: EN_DE })).flat()).toEqual([
    ['Keep out.', 'Kein Zutritt.'],
    ['No refunds.', 'Kein Umtausch.'],
  ]);
});
