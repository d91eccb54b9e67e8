import { expect, test } from 'vitest';
import { BpeTokeniser } from './bpe/bpe-tokeniser';
import { learnBpe } from './bpe/learn-bpe';
import { encodeTyped } from './typography';

const plain = await learnBpe(['I don\'t know "it"... Café'], 300);
const curly = await learnBpe(['Je l’ai vu… C’est ça.'], 300);
const read = (tokeniser, text, side) => tokeniser.decode(encodeTyped(tokeniser, text, side));

test.each([
  ['I don’t know.', "I don't know."],
  ['I don´t know…', "I don't know..."],
  ['“Yes,” or „no“', '"Yes," or "no"'],
  ['Wait—no\u00a0way\u200b', 'Wait--no way'],
  ['Cafe\u0301', 'Café'],
])('a source typed as %s is read as %s', (typed, expected) => {
  for (const tokeniser of [plain, curly]) expect(read(tokeniser, typed, 'source')).toBe(expected);
});

test('a translation keeps the forms that the model knows', () => {
  expect(read(curly, 'Je l’ai “vu”…', 'target')).toBe('Je l’ai "vu"…');
  expect(read(plain, 'Je l’ai vu…', 'target')).toBe("Je l'ai vu...");
});

test('a stored model that learnt curly quotes in its sources still gets them', () => {
  const stored = new BpeTokeniser({ ...curly.toJSON(), plainSource: undefined });
  expect(read(stored, 'C’est “ça”', 'source')).toBe('C’est "ça"');
});

test('a model that learnt accents apart from their letters still gets them so', async () => {
  const text = 'Été à Genève, été'.normalize('NFD');
  const apart = await learnBpe([text, text], 300);
  for (const side of ['source', 'target']) expect(encodeTyped(apart, text, side)).toEqual(apart.encode(text));
});
