import { describe, expect, it } from 'vitest';
import { fileFromText } from '../../formats/input-file';
import { readReferences } from './references';
import { DATA_ID, reportOnFiles } from './report-on-files';
import { readSystemFile } from './systems';

const ROWS = [
  ['The ferry leaves at nine.', 'Le ferry part à neuf heures.'],
  ['Did you pack the tent?', 'As-tu pris la tente ?'],
  ['I left it in the garage.', "Je l'ai laissée au garage."],
  ['Then we sleep in the car.', 'Alors on dort dans la voiture.'],
  ['That is a terrible idea.', "C'est une très mauvaise idée."],
  ['Call your sister.', 'Appelle ta sœur.'],
].map(([source, text], at) => ({ doc: `d${Math.floor(at / 3)}`, id: at + 1, source, text }));
const TEXTS = ROWS.map(({ text }) => text);
const SHUFFLED = [4, 1, 0, 5, 2, 3].map((at) => ROWS[at]);

const plain = (lines, name = 'plain.txt') => fileFromText(name, `${lines.join('\n')}\n`);
/** `columns` gives each heading the key of its cells. */
const jsonl = (rows, columns) =>
  plain(
    rows.map((row) =>
      JSON.stringify(Object.fromEntries(Object.entries(columns).map(([name, key]) => [name, row[key]]))),
    ),
    'rows.jsonl',
  );
const tsv = (rows, columns) =>
  plain(
    [Object.keys(columns), ...rows.map((row) => Object.values(columns).map((key) => row[key]))].map((cells) =>
      cells.join('\t'),
    ),
    'rows.tsv',
  );

async function report(references, file, { languages, ...settings } = {}) {
  const data = await readReferences({ references: [references].flat(), languages });
  const systems = await readSystemFile(data, { file, name: 'mine', role: 'translations' });
  return reportOnFiles(data, systems, { resamples: 1, byLength: false, ...settings });
}
const qualityOf = async (...given) => (await report(...given)).systems[0].corpus.quality;
const bleuOf = async (...given) => (await qualityOf(...given)).bleu.value.toFixed(2);

const FULL = { doc_id: 'doc', seg_id: 'id', source: 'source', reference: 'text' };

describe.each([jsonl, tsv])('rows in another order, format %#', (table) => {
  it.each([
    [FULL, { doc_id: 'doc', seg_id: 'id', source: 'source', hypothesis: 'text' }],
    [FULL, { doc_id: 'doc', seg_id: 'id', hypothesis: 'text' }],
    [FULL, { source: 'source', translation: 'text' }],
    [FULL, { id: 'id', output: 'text' }],
    [FULL, { id: 'id', deepl: 'text' }],
    [
      { id: 'id', reference: 'text' },
      { ID: 'id', text: 'text' },
    ],
    [
      { doc_id: 'doc', source: 'source', reference: 'text' },
      { doc_id: 'doc', line: 'id', mt: 'text' },
    ],
    [
      { en: 'source', fr: 'text' },
      { en: 'source', fr: 'text' },
    ],
  ])('are matched: %j, %j', async (references, outputs) => {
    expect(await bleuOf(table(ROWS, references), table(SHUFFLED, outputs))).toBe('100.00');
  });

  it('are matched in a second file of references too', async () => {
    const poor = ROWS.map((row) => ({ ...row, text: `rien ${row.id}` }));
    expect(await bleuOf([table(poor, FULL), table(SHUFFLED, FULL)], plain(TEXTS))).toBe('100.00');
  });

  it.each([
    [SHUFFLED.slice(1), /lacks a row with id “5”/],
    [[...SHUFFLED, ROWS[0]], /one too many with id “1”/],
    [SHUFFLED.with(0, { id: 9, text: 'Non.' }), /lacks a row with id “5”.*too many with id “9”/],
  ])('are refused where they cannot be matched: %#', async (rows, message) => {
    await expect(bleuOf(table(ROWS, FULL), table(rows, { id: 'id', hypothesis: 'text' }))).rejects.toThrow(
      message,
    );
  });
});

it('goes by the sources where rows were numbered afresh, or tokenised', async () => {
  const rows = SHUFFLED.map((row, at) => ({
    ...row,
    id: at + 1,
    source: row.source.replace(/[.?]$/, ' $&'),
  }));
  expect(await bleuOf(jsonl(ROWS, FULL), jsonl(rows, { id: 'id', source: 'source', mt: 'text' }))).toBe(
    '100.00',
  );
});

it('puts numbered rows in the order of references that have no numbers', async () => {
  const numbered = plain(SHUFFLED.map(({ id, text }) => `${id}\t${text}`));
  expect(await bleuOf(plain(TEXTS), numbered)).toBe('100.00');
  expect(await bleuOf(plain(SHUFFLED.map(({ text }) => text)), numbered)).toBe('100.00');
});

it.each([
  [['Run 3,', ',', 'hypothesis,', ...TEXTS.map((text) => `"${text}",`)]],
  [['hypothesis', ...TEXTS.toSpliced(2, 0, ' ')]],
  [['id,source,hypothesis', ...SHUFFLED.map(({ id, text }) => `${id}.0,,${text}`)]],
])("reads a spreadsheet's output: %#", async (lines) => {
  expect(await bleuOf(jsonl(ROWS, FULL), plain(lines, 'mine.csv'))).toBe('100.00');
});

it('refuses moved rows that only their context could tell apart', async () => {
  const twins = ROWS.map((row, at) => (at < 2 ? { ...row, source: 'It was.' } : row));
  const [references, outputs] = [
    { source: 'source', reference: 'text' },
    { source: 'source', mt: 'text' },
  ];
  expect(await bleuOf(jsonl(twins, references), jsonl(twins, outputs))).toBe('100.00');
  await expect(bleuOf(jsonl(twins, references), jsonl(twins.toReversed(), outputs))).rejects.toThrow(
    'several have the source “It was.”',
  );
});

it('scores columns of unknown name, never the references beside them', async () => {
  const rows = ROWS.map((row) => ({
    ...row,
    other: `Un chien mange ${row.id} os.`,
    note: `vu le ${row.id} mai`,
    by: 'GPT 4',
  }));
  for (const references of ['reference', 'target', 'fr']) {
    const one = tsv(rows, {
      source: 'source',
      [references]: 'text',
      deepl: 'other',
      comment: 'note',
      engine: 'by',
    });
    expect(await bleuOf(one, one)).toBe(await bleuOf(plain(TEXTS), plain(rows.map(({ other }) => other))));
  }
  const two = tsv(rows, { reference: 'text', 'System A': 'other', google: 'text' });
  const { systems } = await report(two, two);
  expect(systems.map(({ name, corpus }) => [name, corpus.quality.chrf.value > 99])).toEqual([
    ['System A', false],
    ['google', true],
  ]);
});

it.each([
  ['reference', 'system', ({ id }) => `Un chien mange ${id} os.`],
  ['target', 'ctx', ({ id }) => `Un chien mange ${id} os.`],
  ['fr', 'with context', ({ id }) => `Un chien mange ${id} os.`],
  ['reference', 'deepl', ({ id, text }) => (id < 3 ? text : '')],
  ['reference', 'deepl', ({ id }) => 'non'.repeat(id)],
  ['reference', 'deepl', () => 'Je ne sais pas.'],
])('never scores the column %s in place of a doubtful %s', async (references, system, translate) => {
  const rows = ROWS.map((row) => ({ ...row, mine: translate(row) }));
  const table = tsv(rows, { source: 'source', [references]: 'text', [system]: 'mine' });
  await expect(bleuOf(table, table)).rejects.toThrow(new RegExp(`holds the references.*${system}`));
});

it('tells a system called ctx from a column of context', async () => {
  const rows = ROWS.map((row, at) => ({ ...row, before: ROWS.at(at - 1).text, mine: `Oui, ${row.text}` }));
  const table = tsv(rows, {
    source: 'source',
    reference: 'text',
    context: 'before',
    baseline: 'mine',
    ctx: 'mine',
  });
  expect((await report(table, table)).systems.map(({ name }) => name)).toEqual(['baseline', 'ctx']);
});

describe("WMT25's JSONL", () => {
  const documents = [
    [
      'Le port a rouvert lundi matin.\n\nIl était fermé depuis la tempête.',
      'Le port a rouvert ce lundi.\n\nIl était fermé depuis la tempête.',
    ],
    [
      "J'ai fait mon premier pain aujourd'hui.\n\nIl était dur comme une brique.",
      "J'ai cuit mon premier pain aujourd'hui.\n\nIl était dur comme une brique.",
    ],
    [
      "Aujourd'hui nous réparons un vieux vélo.\n\nNous retirons d'abord la chaîne.",
      "Aujourd'hui nous réparons un vieux vélo.\n\nD'abord, nous enlevons la chaîne.",
    ],
    [undefined, 'Personne ne lit ce texte.'],
    ['Der Hafen ist wieder offen.', 'Der Hafen ist offen.', 'de_DE'],
  ].map(([ref, hypothesis, language = 'fr_FR'], at) => ({
    ...{ dataset_id: 'wmttest2025', doc_id: `en-${language}_#_${at}`, src_lang: 'en', tgt_lang: language },
    ...{
      src_text: `Text ${at}.`,
      prompt_instruction: `Translate text ${at} well.`,
      refs: ref ? { refA: { ref } } : {},
      hypothesis,
    },
  }));
  const test = (count) =>
    plain(
      documents.slice(0, count).map(({ hypothesis, ...row }) => JSON.stringify(row)),
      'test.jsonl',
    );
  const outputs = (count) =>
    jsonl(documents.slice(0, count).reverse(), { doc_id: 'doc_id', hypothesis: 'hypothesis' });

  it.each([
    ['as it is', 3, 3],
    ['with a document that has no reference', 4, 4],
    ['when that one is not translated', 4, 3],
    ['among other pairs of languages', 5, 5, { source: 'en', target: 'fr' }],
  ])('is scored a document a segment, %s', async (_, tested, translated, languages) => {
    const { bleu, chrf } = await qualityOf(test(tested), outputs(translated), { languages });
    expect([bleu.value.toFixed(2), chrf.value.toFixed(2), bleu.count]).toEqual(['70.33', '81.97', 3]);
  });
});

it('passes over blank lines at the end of either file, unless a line may be missing above them', async () => {
  for (const [references, outputs] of [
    [0, 3],
    [2, 0],
    [1, 4],
  ]) {
    const padded = (count) => plain([...TEXTS, ...Array(count).fill(' ')]);
    expect((await qualityOf(padded(references), padded(outputs))).chrf).toMatchObject({
      value: 100,
      count: 6,
    });
  }
  await expect(bleuOf(plain(TEXTS), plain([...TEXTS.slice(1), '', '']))).rejects.toThrow('7 lines (2 blank)');
});

describe('scripts without spaces', () => {
  const JAPANESE = [
    [
      '明日の朝、港からフェリーが出ます。',
      '私たちは角の店でパンを買いました。',
      '妹は夜、電話に出ません。',
      'チケットは 2 枚 あります。',
    ],
    [
      '明日の朝、港からフェリーが出発します。',
      '私たちは角のお店でパンを買いました。',
      '妹は夜には電話に出ません。',
      'チケットは 2 枚 あります。',
    ],
  ].map((lines) => plain(lines));

  it('get the tokens that suit them, and a warning for those that do not', async () => {
    expect(await bleuOf(...JAPANESE)).toBe('82.10');
    const { systems, notes } = await report(...JAPANESE, { tokeniser: '13a' });
    expect(systems[0].corpus.quality.bleu.value).toBeCloseTo(86.94, 2);
    expect(notes).toMatchObject([{ caution: true, text: expect.stringContaining('use char') }]);
  });

  it.each([
    ['我昨天用 iPhone 买了一盏灯。', 'zh', 'asian:yes'],
    ['東京都内の電車は遅れた。', 'char', 'asian:yes'],
    ['나는 어제 램프를 샀다.', 'char', 'asian:no'],
    ['เมื่อวานฉันซื้อโคมไฟ', 'char', 'asian:no'],
    ['ខ្ញុំបានទិញចង្កៀង', 'char', 'asian:no'],
    ['The sign said 北京 and nothing else, so we all walked on.', '13a', 'asian:no'],
  ])('%s is cut by %s', async (line, tokeniser, asian) => {
    const { bleu, ter } = await qualityOf(plain([line]), plain([line]), { metrics: ['bleu', 'ter'] });
    expect(bleu.signature).toContain(`|tok:${tokeniser}|`);
    expect(ter.signature).toContain(asian);
  });
});

it.each([
  [(text) => text.replace(/\.$/, ' .'), 'looks tokenised'],
  [(text) => text.replace('ar', 'a@@ r'), 'subword marks'],
  [(text) => text.toLowerCase(), 'lower case'],
  [(text) => text.normalize('NFD'), 'NFC and NFD'],
  [(text) => text.replaceAll("'", '’'), 'straight or curly'],
])('says why an output cannot be scored fairly: %#', async (spoil, cause) => {
  const { notes } = await report(plain(TEXTS), plain(TEXTS.map(spoil)));
  expect(notes).toMatchObject([{ caution: true, text: expect.stringContaining(cause) }]);
});

it('refuses an output in another language, but not a bad, short or empty one', async () => {
  const references = jsonl(ROWS, FULL);
  await expect(bleuOf(references, plain(ROWS.map(({ source }) => source)))).rejects.toThrow(
    'The references are in French, but plain.txt is in English. It is the source text',
  );
  for (const line of [
    'Nous vendons des tables rouges depuis longtemps chez nous.',
    'OK.',
    'zzz zzz zzz zzz',
    '',
  ])
    expect(Number(await bleuOf(references, plain(TEXTS.map(() => line))))).toBeLessThan(5);
});

describe('on a contrastive set', () => {
  const items = ROWS.map(({ source, text }) => ({
    ...{ sourceContext: ['Look here.'], targetContext: [], source, tags: {} },
    ...{ candidates: [text, `Non, ${text}`], answer: 0, expected: text.split(' ')[0] },
  }));
  async function judged(file, role, family = 'segue') {
    const data = { card: { name: 'set' }, set: { name: 'set', family, items } };
    const systems = await readSystemFile(data, { file, name: 'mine', role });
    return reportOnFiles(data, JSON.parse(JSON.stringify(systems)), { resamples: 1 }).systems[0].sets[
      DATA_ID
    ];
  }

  it.each(['segue', 'ctxpro'])('every figure leaves out translated context in %s', async (family) => {
    const lines = TEXTS.map((text) => `Non, regarde par ici. - Oui, je vois bien. - ${text}`);
    const [cut, alone] = await Promise.all(
      [lines, TEXTS.map((text) => `- ${text}`)].map((given) => judged(plain(given), 'translations', family)),
    );
    expect(cut).toEqual(alone);
    expect(cut.quality.bleu.value).toBeGreaterThan(75);
  });

  it('translations are matched by their sources', async () => {
    const { generative, quality } = await judged(
      tsv(SHUFFLED, { source: 'source', mt: 'text' }),
      'translations',
    );
    expect([generative.hits, quality.chrf.value]).toEqual([6, 100]);
  });

  const scores = items.flatMap(({ candidates }, item) =>
    candidates.map((text, at) => ({ id: 2 * item + at, item, at, text, score: at })),
  );
  it.each([{ id: 'id' }, { item: 'item', candidate: 'at' }, { target: 'text' }])(
    'scores are put in order by %j',
    async (columns) => {
      const { contrastive } = await judged(
        tsv(scores.toReversed(), { ...columns, score: 'score' }),
        'lower-wins',
      );
      expect(contrastive.hits).toBe(6);
    },
  );

  it('scores are read from JSONL, and from a table with empty rows', async () => {
    const rows = scores.toReversed().map(({ id, score }) => `${id}.0;${score}`);
    for (const file of [
      jsonl(scores.toReversed(), { id: 'id', score: 'score' }),
      plain(['id;score', ...rows.toSpliced(3, 0, ';', '')]),
    ])
      expect((await judged(file, 'lower-wins')).contrastive.hits).toBe(6);
  });

  it('an impossible candidate stays the worst once it is stored', async () => {
    const { contrastive } = await judged(plain(items.flatMap(() => ['-3', '-inf'])), 'higher-wins');
    expect(contrastive.hits).toBe(6);
  });
});
