import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BpeTokeniser } from './bpe/bpe-tokeniser';
import { wordsOf } from './token-words';

const bytes = new BpeTokeniser({ kind: 'bpe', pieces: [], merges: [] });

test.each([
  ['Sie war teuer.', ['Sie', 'war', 'teuer', '.']],
  ['Она была дорогая!', ['Она', 'была', 'дорогая', '!']],
  ['他喜欢音乐。', ['他', '喜欢', '音乐', '。']],
])('gathers the bytes of %s into words', (text, words) => {
  expect(wordsOf(bytes, bytes.encode(text)).map((word) => word.text)).toEqual(words);
});

test('words that share a token stay together', () => {
  const pieces = ['他喜', '欢', '音乐'];
  const words = wordsOf({ decode: (ids) => ids.map((id) => pieces[id]).join('') }, [0, 1, 2]);
  expect(words.map(({ text, from, to }) => [text, from, to])).toEqual([
    ['他喜欢', 0, 2],
    ['音乐', 2, 3],
  ]);
});

test('any tokens are each in one word, and the words spell their text', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(bytes.size - 1)), (ids) => {
      const words = wordsOf(bytes, ids);
      expect(words.map(({ space, text }) => space + text).join('')).toBe(bytes.decode(ids));
      expect(words.flatMap(({ from, to }) => ids.slice(from, to))).toEqual(ids);
    }),
  );
});
