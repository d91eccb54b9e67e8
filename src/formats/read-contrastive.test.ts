import { expect, it } from 'vitest';
import { CHOICES, inputs, jsonLines, lines, SET_WRITERS } from '../../testing/samples';
import { detectKind } from './detect-kind';
import { readContrastiveSet, readContrastiveSets } from './read-contrastive';
import { writeContrapro } from './write-contrapro';
import { writeContrastiveJsonl } from './write-jsonl';

const read = (files, options) => readContrastiveSet(inputs(files), options);
const ITEMS = CHOICES.map(({ context, source, right, wrong }) => ({
  sourceContext: [context[0]],
  targetContext: [context[1]],
  source,
  candidates: [right, wrong],
  answer: 0,
}));

it.each(Object.keys(SET_WRITERS))('%s gives its items, in any order of files', async (format) => {
  const files = inputs(SET_WRITERS[format](CHOICES));
  expect(await detectKind(files)).toBe('sets');
  for (const order of [files, files.toReversed()])
    expect((await readContrastiveSet(order)).items).toMatchObject(ITEMS);
});

it('trims the sentences of JSONL, and calls an empty file empty', async () => {
  const padded = ITEMS.map((item) => ({
    ...item,
    source: ` ${item.source} `,
    sourceContext: [' ', ...item.sourceContext],
  }));
  expect((await read({ 'set.jsonl': jsonLines(padded) })).items).toMatchObject(ITEMS);
  await expect(read({ 'set.jsonl': '' })).rejects.toThrow('set.jsonl: it is empty.');
});

it("takes ContraPro's tags from the JSON, or what it can from the text", async () => {
  const tagsOf = async (format) => (await read(SET_WRITERS[format](CHOICES))).items[0].tags;
  const fromText = { phenomenon: 'anaphora', class: 'sie', pronouns: 'it:sie' };
  expect(await tagsOf('ContraPro text')).toEqual(fromText);
  expect(await tagsOf('ContraPro JSON and text')).toEqual({
    ...fromText,
    distance: '>3',
    intrasegmental: 'unknown',
  });
});

it("never assumes three candidates, and drops the blank context at a document's start", async () => {
  const items = [
    { ...ITEMS[0], sourceContext: [], targetContext: [], candidates: ['Sie fiel.', 'Er fiel.', 'Es fiel.'] },
    { ...ITEMS[1], candidates: ['Er ist es.', 'Sie ist es.', 'Es ist es.', 'Er ist er.'] },
    { ...ITEMS[2], sourceContext: ['Look.', 'A bed.'], targetContext: ['Schau.', 'Ein Bett.'] },
  ].map((item) => ({ ...item, tags: {} }));
  const { 'contrapro.json': json, ...text } = writeContrapro(items, { source: 'en', target: 'de' });
  for (const files of [
    text,
    { ...text, 'contrapro.json': json },
    { ...text, 'sentence_groups.txt': '0\n3\n7\n9\n' },
  ])
    expect((await read(files)).items).toMatchObject(items);
});

it("reads ContraCAT's answers, and its priors as having none", async () => {
  const files = (genders) => ({
    'en.txt': lines(Array(3).fill('The cat ate. <SEP> It slept.')),
    'de.txt': lines(['Er', 'Sie', 'Es'].map((pronoun) => `Die Katze fraß. <SEP> ${pronoun} schlief.`)),
    'genders.txt': lines(Array(3).fill(genders)),
  });
  expect(await read(files('f'))).toMatchObject({
    family: 'contracat',
    items: [{ source: 'It slept.', targetContext: ['Die Katze fraß.'], answer: 1, tags: { class: 'sie' } }],
  });
  expect((await read(files('mn'))).items).toMatchObject([
    { answer: null, tags: { subject: 'er', object: 'es' } },
  ]);
});

it('reads MT-GenEval, which has no target context', async () => {
  const name = (part, language) => `geneval-context-wikiprofessions-${part}-dev.en_de.${language}`;
  const files = {
    [name('flipped', 'de')]: 'Der Arzt kam.\n',
    [name('2to1', 'en')]: 'She was late. <sep> The doctor came.\n',
    [name('original', 'de')]: 'Die Ärztin kam.\n',
  };
  expect(await read(files)).toMatchObject({
    family: 'mt-geneval',
    items: [
      {
        sourceContext: ['She was late.'],
        targetContext: [],
        candidates: ['Die Ärztin kam.', 'Der Arzt kam.'],
      },
    ],
  });
});

it("reads CTXPRO's expected words, with context from the input file", async () => {
  const entry = {
    expected: 'tu',
    rule: 'NOM.INFORM.SING',
    'src segment': 'You see?',
    'ref segment': 'Tu vois ?',
  };
  const files = { 'formality.json': JSON.stringify([entry]), formality: 'Hi, Mum.<eos> You see?\n' };
  expect(await read(files)).toMatchObject({
    family: 'ctxpro',
    items: [
      { sourceContext: ['Hi, Mum.'], candidates: [], expected: 'tu', tags: { phenomenon: 'formality' } },
    ],
  });
  await expect(read({ ...files, formality: 'A<eos> B\nC\n' })).rejects.toThrow(
    '2 lines, but formality.json has 1 item',
  );
});

it("reads SCAT's pronouns, without its marks", async () => {
  const files = {
    'highlighted.test.en': '<p>It</p> fell.\n',
    'highlighted.test.fr': '<p>Elle</p> est tombée.\n',
    'highlighted.test.context.en': 'A <hon>lamp<hoff>.\n',
    'highlighted.test.context.fr': '<hon>Une lampe.\n',
  };
  expect(await read(files)).toMatchObject({
    family: 'scat',
    items: [
      { sourceContext: ['A lamp.'], targetContext: ['Une lampe.'], source: 'It fell.', expected: 'Elle' },
    ],
  });
});

it('maps any line-aligned layout by the roles that it is given', async () => {
  const files = {
    w: lines(CHOICES.map(({ wrong }) => wrong)),
    x: lines(CHOICES.map(({ context, right }) => `${context[1]} ## ${right}`)),
    y: lines(CHOICES.map(({ context, source }) => `${context[0]} ## ${source}`)),
    z: lines(['ted', 'ted', 'books']),
  };
  const { items } = await read(files, {
    roles: { w: 'contrastive', x: 'target', y: 'source', z: 'tag' },
    separator: '##',
  });
  expect(items).toMatchObject(ITEMS);
  expect(items[2].tags.z).toBe('books');
});

it('reads back its own JSONL, with the rules of the original set', async () => {
  const { family, items } = await read(SET_WRITERS['Voita JSON'](CHOICES));
  expect(await read({ 'a.jsonl': writeContrastiveJsonl({ family, items }) })).toMatchObject({
    family: 'voita',
    items,
  });
});

const TEXT = SET_WRITERS['ContraPro text'](CHOICES);
it.each([
  [
    { ...TEXT, 'contrapro.text.de': 'Sie fiel.\n' },
    'contrapro.text.en has 6 lines, but contrapro.text.de has 1 line',
  ],
  [
    { ...TEXT, 'contrapro.context.de': 'a\n'.repeat(7) },
    'contrapro.context.de: it has 7 lines, but contrapro.text.en has 6',
  ],
  [{ ...TEXT, 'sentence_groups.txt': '0\n3\n6\n' }, 'line 3: the source changes within an item'],
  [
    { 'a.jsonl': jsonLines([ITEMS[0], { ...ITEMS[1], answer: 2 }]) },
    /a\.jsonl, line 2: .*past the last candidate/,
  ],
  [
    { 'a.json': '[{"src": "a", "dst": "b", "true_ind": 0}]' },
    'entry 1 › “dst” does not follow the Voita format',
  ],
])('refuses a bad set with its cause (%#)', async (files, message) => {
  await expect(read(files)).rejects.toThrow(message);
});

it('keeps a set whose languages cannot be told, beside one in the languages asked for', async () => {
  const unclear = [{ ...ITEMS[0], source: '1', candidates: ['2', '3'] }];
  const files = { 'a.en-de.jsonl': jsonLines(ITEMS), 'b.jsonl': jsonLines(unclear) };
  const sets = await readContrastiveSets(inputs(files), { languages: { source: 'en', target: 'de' } });
  expect(sets.map(({ items }) => items.length)).toEqual([3, 1]);
});
