import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fixture } from '../../../testing/paths';
import { applyCodes, formatCodes, learnCodes, parseCodes, WordCounter } from './codes';

const read = (name) => readFileSync(fixture(`oracles/bpe/${name}`), 'utf8');
const segment = (name, ...settings) =>
  read(name)
    .split('\n')
    .map(applyCodes(...settings))
    .join('\n');
const codes = parseCodes('codes.txt', read('codes.txt'));

function learn(text, limit) {
  const counter = new WordCounter();
  for (const line of text.split('\n')) counter.add(line);
  return formatCodes(learnCodes(counter, limit), 'subword-nmt');
}

it("learns subword-nmt's codes", () => {
  expect(learn(read('train.txt'), 500)).toBe(read('codes.txt'));
});

it.each(JSON.parse(read('small_cases.json')).cases)(
  'learns as subword-nmt: $name',
  ({ text, merges, codes }) => {
    expect(learn(text, merges)).toBe(codes);
  },
);

it('applies codes as subword-nmt does', () => {
  expect(segment('train.txt', codes)).toBe(read('train.bpe.txt'));
  expect(segment('test.txt', codes)).toBe(read('test.bpe.txt'));
  expect(segment('test.txt', codes.slice(0, 100))).toBe(read('test.bpe.first100.txt'));
  expect(segment('test.txt', codes, ['<sep>'])).toBe(read('test.bpe.glossary.txt'));
});

it("reads, applies and writes fastBPE's codes", () => {
  const fast = parseCodes('fast', read('fastbpe.codes.txt'));
  expect(segment('test.txt', fast).replace(/^ +| +$/gm, '')).toBe(read('fastbpe.test.bpe.txt'));
  expect(parseCodes('fast', formatCodes(fast, 'fastbpe'))).toEqual(fast);
});

it('names the line of a bad code', () => {
  expect(() => parseCodes('codes', '#version: 0.2\na b\nabc\n')).toThrow(
    'codes, line 3: a merge is two symbols',
  );
  expect(() => parseCodes('codes', 'a b\n')).toThrow(/line 1: expected subword-nmt's first line/);
});
