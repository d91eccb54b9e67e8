import { expect, test } from 'vitest';
import { realData } from '../../testing/paths';
import { openFiles } from '../cli/input-files';
import type { ContrastiveItem } from '../corpus/contrastive';
import { detectKind } from './detect-kind';
import { pairName } from './languages';
import { readLines } from './lines';
import { readContrastiveSet, readContrastiveSets } from './read-contrastive';
import type { SetOptions } from './reading';

/** `paths` is a folder of contrastive/ and then, if not all of it is meant, names in it. */
function open(paths: string) {
  const [folder, ...names] = paths.split(' ');
  return openFiles(
    (names.length > 0 ? names : ['']).map((name) => realData(`contrastive/${folder}/${name}`)),
  );
}
const read = async (paths: string, options?: SetOptions) => readContrastiveSet(await open(paths), options);
const lines = async (paths: string) => (await readLines((await open(paths))[0])).map((line) => line.trim());
const candidates = (items: ContrastiveItem[]) => items.flatMap((item) => item.candidates);

function tally(items: ContrastiveItem[], tag: string) {
  const counts: Record<string, number> = {};
  for (const { tags } of items) counts[tags[tag]] = (counts[tags[tag]] ?? 0) + 1;
  return counts;
}

const CONTRAPRO_TEXT =
  'contrapro contrapro.text.de contrapro.context.en contrapro.text.en contrapro.context.de';

test.each([
  [
    'contrapro',
    'contrapro',
    ['contrapro_no_augm en-de 10', 'contrapro_subset en-de 1531', 'contrapro en-de 12000'],
  ],
  ['lcpt-en-fr', 'contrapro', ['OpenSubs en-fr 14000']],
  ['discevalmt', 'discevalmt', ['anaphora en-fr 200', 'lexical-choice en-fr 200']],
  [
    'voita-en-ru',
    'voita',
    ['deixis_test en-ru 2500', 'ellipsis_vp en-ru 500', 'lex_cohesion_test en-ru 1500'],
  ],
  ['scat', 'scat', ['highlighted.test en-fr 1000', 'highlighted.train en-fr 11471']],
  [
    'contracat',
    'contracat',
    [
      'role en-de 1000',
      'chaos en-de 375',
      'eat_drink_eat en-de 560',
      'rain en-de 375',
      'world_knowledge en-de 2500',
      'big en-de 2057',
    ],
  ],
  [
    'ctxpro',
    'ctxpro',
    [
      'auxiliary.opensubtitles.en-de.test en-de 3180',
      'formality.opensubtitles.en-fr.dev en-fr 6000',
      'gender.opensubtitles.en-es.dev en-es 3501',
    ],
  ],
  [
    'mt-geneval',
    'mt-geneval',
    [
      'geneval-dev.en_de en-de 598',
      'geneval-dev.en_es en-es 534',
      'geneval-dev.en_fr en-fr 477',
      'geneval-test.en_de en-de 1100',
      'geneval-test.en_es en-es 1096',
      'geneval-test.en_fr en-fr 1099',
    ],
  ],
])('the folder %s holds its published sets', async (folder, family, expected) => {
  const files = await open(folder);
  expect(await detectKind(files)).toBe('sets');
  const sets = await readContrastiveSets(files);
  expect(sets.map((set) => `${set.name} ${pairName(set.languages ?? {})} ${set.items.length}`)).toEqual(
    expected,
  );
  expect(new Set(sets.map((set) => set.family))).toEqual(new Set([family]));
  const last = sets.at(-1)!.items;
  expect(last.filter((item) => item.sourceContext.length > 0).length).toBeGreaterThan(0.8 * last.length);
  expect(
    JSON.stringify(sets.map((set) => set.items)).match(/.{30}(<sep>|<eos>|_eos|<hon>|<hoff>|<\/p>)/i)?.[0],
  ).toBeUndefined();
});

test('no corpus is taken for a set', async () => {
  for (const folder of [
    'corpora/diabla',
    'corpora/ntrex',
    'corpora/wmt24-chat',
    'corpora/bcontrast',
    'formats/jsonl',
  ])
    expect(await detectKind(await openFiles([realData(folder)]))).toBe('corpus');
});

test('ContraPro as text is grouped alike with and without sentence_groups.txt', async () => {
  const { items } = await read(`${CONTRAPRO_TEXT} sentence_groups.txt`);
  expect(candidates(items)).toEqual(await lines('contrapro contrapro.text.de'));
  expect(items.filter((item) => item.candidates.length === 4)).toHaveLength(31);
  expect(tally(items, 'pronouns')).toEqual({ 'it:er': 4000, 'it:sie': 4000, 'it:es': 4000 });
  expect((await read(CONTRAPRO_TEXT)).items.map((item) => item.candidates.length).join('')).toBe(
    items.map((item) => item.candidates.length).join(''),
  );
});

test("ContraPro's JSON has the tags of the official report, and a folder's set is told by its scores", async () => {
  const { items } = await read('contrapro', { goesWith: { name: 'any.scores', lines: 4593 } });
  expect(tally(items, 'pronouns')).toEqual({ 'it:er': 780, 'it:sie': 751 });
  expect(tally(items, 'intrasegmental')).toEqual({ false: 1122, true: 409 });
  expect(tally(items, 'distance')).toEqual({ 0: 409, 1: 1122 });
  expect(items.filter((item) => item.sourceContext.length > 0).length).toBeGreaterThan(1300);
});

test('the English-French pronoun set takes its deepest context, and has 3,500 items a pronoun', async () => {
  const { items } = await read('lcpt-en-fr');
  expect(tally(items, 'class')).toEqual({ il: 3500, elle: 3500, ils: 3500, elles: 3500 });
  expect(items[0].sourceContext).toEqual((await lines('lcpt-en-fr OpenSubs.c3.context.src')).slice(0, 3));
  expect(items.some((item) => item.sourceContext.length === 0)).toBe(true);
});

test.each([
  ['anaphora', 'anaphora'],
  ['lexical-choice', 'lexical_choice'],
])("DiscEvalMT's %s is the same from JSON and from text", async (json, text) => {
  const untagged = (items: ContrastiveItem[]) => items.map((item) => ({ ...item, tags: {}, classes: [] }));
  const fromJson = await read('discevalmt', { goesWith: { name: `discevalmt.${json}.scores`, lines: 400 } });
  const fromText = await read(
    `discevalmt ${['prev.fr', 'current.fr', 'current.en', 'prev.en'].map((end) => `${text}.${end}`).join(' ')}`,
  );
  expect(fromText.family).toBe('discevalmt');
  expect(untagged(fromText.items)).toEqual(untagged(fromJson.items));
});

test("Voita's candidates are in the order of the scoring files", async () => {
  for (const name of ['deixis_test', 'ellipsis_vp', 'lex_cohesion_test']) {
    const { items } = await read(`voita-en-ru ${name}.json`);
    const joined = items.flatMap((item) =>
      item.candidates.map((text) => [...item.targetContext, text].join(' _eos ')),
    );
    expect(joined).toEqual(
      (await lines(`voita-en-ru scoring_data/${name}.dst`)).map((line) =>
        line.replace(/ +_eos +/g, ' _eos '),
      ),
    );
  }
  expect((await read('voita-en-ru/scoring_data deixis_test.dst deixis_test.src')).items).toHaveLength(2500);
  await expect(read('voita-en-ru/scoring_data lex_cohesion_test.src lex_cohesion_test.dst')).rejects.toThrow(
    /JSON file/,
  );
});

test("ContraCAT's answers come from genders.txt, and its priors have none", async () => {
  expect(tally((await read('contracat/3_gender_step/big genders.txt de.txt en.txt')).items, 'class')).toEqual(
    { er: 923, sie: 622, es: 512 },
  );
  expect((await read('contracat/0_priors')).items[0]).toMatchObject({
    answer: null,
    tags: { subject: 'er', object: 'sie' },
  });
});

test('MT-GenEval puts the original first, whatever the order of the files', async () => {
  const name = (part: string, language: string) =>
    `geneval-context-wikiprofessions-${part}-dev.en_de.${language}`;
  const { items } = await read(
    `mt-geneval ${name('flipped', 'de')} ${name('original', 'de')} ${name('2to1', 'en')}`,
  );
  expect(items.map((item) => item.candidates[0])).toEqual(
    await lines(`mt-geneval ${name('original', 'de')}`),
  );
  expect(items.filter((item) => item.sourceContext.length === 0)).toHaveLength(4);
});

test('a table of DiscEvalMT is mapped by the names of its columns', async () => {
  const [table, json] = await Promise.all([read('../formats/tsv'), read('discevalmt anaphora.json')]);
  expect(table.items).toHaveLength(200);
  expect(table.items[0]).toEqual({ ...json.items[0], tags: {}, classes: undefined });
});
