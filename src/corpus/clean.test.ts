import { expect, it } from 'vitest';
import { range } from '../base/collections';
import { Cleaner, isHeading, PAPER_FILTERS } from './clean';

const pair = (source, target = source) => ({ source, target });
const sizes = (settings, length) =>
  new Cleaner(settings)
    .clean({ id: 'a', pairs: range(length).map((n) => pair(`s${n}`)) })
    .map((block) => block.pairs.length);

it.each([
  [pair('Yes.', ' '), 'with an empty side'],
  [pair('...', '…'), 'with only punctuation on a side'],
  [pair('1 - 0 (*) [+]'), 'under 50% alphanumeric'],
  [pair('word '.repeat(101)), 'over 100 words'],
  [pair('字'.repeat(170)), 'over 100 words'],
  [pair('No.', 'Nein, ganz und gar nicht.'), 'with a length ratio over 1:3'],
])('ends a block at dropped pair %#', (bad, reason) => {
  const cleaner = new Cleaner(PAPER_FILTERS);
  const blocks = cleaner.clean({
    id: 'a',
    domain: 'news',
    split: 'dev',
    pairs: [pair('One'), bad, pair('Two')],
  });
  expect(blocks).toEqual([
    { id: 'a#1', domain: 'news', split: 'dev', pairs: [pair('One')] },
    { id: 'a#2', domain: 'news', split: 'dev', pairs: [pair('Two')] },
  ]);
  expect(cleaner.report.dropped).toEqual([{ reason, pairs: 1, examples: [{ document: 'a', ...bad }] }]);
  expect(cleaner.describe()).toBe(`Cleaned: kept 2 of 3 pairs; dropped 1 ${reason}.`);
});

it('keeps Chinese beside its longer English, and scripts with combining marks', () => {
  const document = {
    id: 'a',
    pairs: [pair('我们明天见。', 'We will see each other tomorrow.'), pair('नमस्ते दुनिया')],
  };
  expect(new Cleaner(PAPER_FILTERS).clean(document)).toEqual([document]);
});

it('knows a heading from a sentence about a chapter', () => {
  const headings = [
    'CHAPTER XII',
    'Chapter 3. The Road',
    '## Part 2',
    'Capítulo 4: El mar',
    '3. kapitulua',
    'Глава 5',
    '第三章 开始',
  ];
  const sentences = [
    'Part of it is true.',
    'Chapter 3 explains why.',
    'Book it.',
    'Section Idle',
    'Room 5',
    '第三部分很长。',
  ];
  expect([...headings, ...sentences].filter(isHeading)).toEqual(headings);
  const book = { id: 'b', pairs: ['Chapter 1', 'a', 'Chapter 2', 'b'].map((text) => pair(text)) };
  expect(new Cleaner({ splitChapters: true }).clean(book).map((block) => block.pairs.length)).toEqual([2, 2]);
});

it('cuts blocks to size, losing as little as it can', () => {
  expect(sizes({ minBlock: 10, maxBlock: 50 }, 51)).toEqual([26, 25]);
  expect(sizes({ minBlock: 40, maxBlock: 50 }, 51)).toEqual([50]);
  expect(sizes({ minBlock: 10 }, 9)).toEqual([]);
  expect(() => new Cleaner({ minBlock: 5, maxBlock: 4 })).toThrow(/cannot be larger/);
  expect(() => new Cleaner({ maxRatio: 0.5 })).toThrow(/maxRatio/);
});
