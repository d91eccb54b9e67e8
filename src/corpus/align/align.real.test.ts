import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { damagedNtrex, measure, readDataLines } from '../../../testing/damaged-ntrex';
import { realData } from '../../../testing/paths';
import { fileFromBytes } from '../../formats/input-file';
import { readTexts } from '../../formats/read-texts';
import { align } from './align';
import { learnLexicon } from './lexicon';
import { toBlocks } from './links';

function tatoeba() {
  return readDataLines('corpora/tatoeba-en-fr/fra.txt')
    .map((line) => line.split('\t'))
    .map(([source, target]) => ({ source, target }));
}

/** Only English-French has a word list; the others start from names and numbers. */
describe.each([
  { source: 'en', target: 'fr', corpus: tatoeba, inOrder: [0.95, 0.85], shuffled: [0.85, 0.85] },
  { source: 'eu', target: 'es', corpus: () => [], inOrder: [0.93, 0.85], shuffled: [0.8, 0.8] },
  { source: 'zh', target: 'en', corpus: () => [], inOrder: [0.93, 0.8], shuffled: [0.75, 0.6] },
])('damaged NTREX, $source-$target', ({ source, target, corpus, ...floors }) => {
  const lexicon = learnLexicon(corpus());

  it.each(['inOrder', 'shuffled'])('%s', async (order) => {
    const comparable = order === 'shuffled';
    const documents = {
      source: damagedNtrex(source, 1, comparable),
      target: damagedNtrex(target, 2, comparable),
    };
    const alignment = await align(documents, { languages: { source, target }, lexicon, comparable });
    const figures = measure(documents, alignment, !comparable);
    console.log(
      `${source}-${target} ${order}`,
      JSON.stringify(figures, (_, value) => value.toFixed?.(3) ?? value),
    );
    expect(figures.documents).toBeGreaterThanOrEqual(0.98);
    expect(figures.precision).toBeGreaterThanOrEqual(floors[order][0]);
    expect(figures.recall).toBeGreaterThanOrEqual(floors[order][1]);
  });
});

it('follows one long document past a missing chapter', async () => {
  const [english, german] = ['src.eng', 'ref.deu'].map((name) =>
    readDataLines(`corpora/ntrex/newstest2019-${name}.txt`).slice(0, 900),
  );
  const { documents } = await align(
    {
      source: [{ name: 'a', sentences: english }],
      target: [{ name: 'b', sentences: german.toSpliced(100, 200) }],
    },
    { languages: { source: 'en', target: 'de' } },
  );
  const { links } = documents[0];
  const right = links.filter(
    ({ source, target }) => source.start === target.start + (target.start < 100 ? 0 : 200),
  );
  expect(right.length / 700).toBeGreaterThan(0.9);
  expect(right.length / links.length).toBeGreaterThan(0.99);
});

it.each([
  ['fr', 'fr', 'Welcome to the Hugging Face Course.', "Bienvenue au cours d'Hugging Face."],
  ['zh', 'zh-CN', 'Welcome to the Hugging Face Course.', '欢迎来到 Hugging Face 课程。'],
])('aligns real subtitles with %s', async (language, folder, source, target) => {
  async function read(folder, language) {
    const path = realData(`formats/srt/${folder}/00_welcome-to-the-hugging-face-course.srt`);
    return (await readTexts([fileFromBytes(path, readFileSync(path))], language, false)).documents;
  }
  const texts = { source: await read('en', 'en'), target: await read(folder, language) };
  const { documents } = await align(texts, { languages: { source: 'en', target: language } });
  const pairs = toBlocks(documents[0]).flatMap((block) => block.pairs);
  expect(pairs[0]).toEqual({ source, target });
  expect(pairs.length).toBeGreaterThan(20);
});

it('finds the same pairs in real subtitles at 25 frames a second and 12 seconds late', async () => {
  async function read(language) {
    const path = realData(`formats/srt/${language}/00_welcome-to-the-hugging-face-course.srt`);
    return (await readTexts([fileFromBytes(path, readFileSync(path))], language, false)).documents[0];
  }
  const [english, french] = [await read('en'), await read('fr')];
  async function pairsWith(clock) {
    const times = french.times.map(({ start, end }) => ({ start: clock(start), end: clock(end) }));
    const texts = { source: [english], target: [{ ...french, times }] };
    const { documents } = await align(texts, { languages: { source: 'en', target: 'fr' } });
    return toBlocks(documents[0]).flatMap((block) => block.pairs);
  }
  expect(await pairsWith((time) => (time * 23.976) / 25 + 12)).toEqual(await pairsWith((time) => time));
});
