import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadTokeniser } from '../load-tokeniser';
import { learnBpe } from './learn-bpe';

const TEXT = ['the lamp, the lamps and the table.', 'die Lampe, die Größe 12', 'лампа 灯 <sep> constructor'];
const corpus = [...TEXT, ...TEXT];
const tokeniser = await learnBpe(corpus, 1000);
const pieces = (text) => tokeniser.encode(text, 'source').map((id) => tokeniser.piece(id));

const awkward = fc.constantFrom(
  ...[
    ' ',
    '  ',
    '\r',
    '\n',
    '\t',
    '\0',
    '\u2028',
    '\u00a0',
    '\ufeff',
    '\ud83d',
    '\ude00',
    '👩‍👩‍👧',
    '▁',
    'e\u0301',
  ],
  ...['<sep>', '</s>', 'lam', 'lamp', 'the', 'Größe', '灯', 'ᚠᚢ', '__proto__', 'a'.repeat(100)],
);
const anyText = fc.array(fc.oneof(awkward, fc.string({ unit: 'binary' }))).map((parts) => parts.join(''));

it('gives back any text, through no special token, also after saving', () => {
  const loaded = loadTokeniser(JSON.parse(JSON.stringify(tokeniser)));
  fc.assert(
    fc.property(anyText, (text) => {
      const ids = tokeniser.encode(text, 'source');
      expect(ids.every((id) => id > 4 && id < tokeniser.size)).toBe(true);
      expect(loaded.encode(text, 'target')).toEqual(ids);
      expect(loaded.decode(ids)).toBe(text);
    }),
    { numRuns: 500 },
  );
});

it('never passes its size, whatever it learns from', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(anyText), fc.integer({ min: 261, max: 300 }), async (texts, size) => {
      const learnt = await learnBpe([...texts, ...texts], size);
      expect(learnt.size).toBeLessThanOrEqual(size);
      for (const text of texts) expect(learnt.decode(learnt.encode(text, 'source'))).toBe(text);
    }),
    { numRuns: 40 },
  );
  expect((await learnBpe(corpus, 270)).size).toBe(270);
  await expect(learnBpe(corpus, 100)).rejects.toThrow(/at least 261 entries/);
});

it('keeps punctuation apart, and treats the first word like any other', () => {
  expect(pieces('lamp, the lamp.')).toEqual(['▁lamp', ',', '▁the', '▁lamp', '.']);
  expect(pieces('é')).toEqual(['▁', '<0xC3>', '<0xA9>']);
});

it('spends no entry on a piece that only led to longer ones', () => {
  expect(tokeniser.toJSON().pieces).toContain(' constructor');
  expect(tokeniser.toJSON().pieces.filter((piece) => /^ ?(cons|ruct)/.test(piece))).toHaveLength(1);
});

it('decodes special tokens to nothing and stray bytes to U+FFFD', () => {
  expect(tokeniser.special).toEqual({ pad: 0, mask: 1, start: 2, end: 3, separator: 4 });
  const [the, lamp] = tokeniser.encode('the lamp', 'source');
  expect(tokeniser.decode([2, the, 4, lamp, 5 + 0xc3, 3, 0])).toBe('the lamp\ufffd');
});

it.each([null, { kind: 'other' }, { kind: 'bpe', pieces: [], merges: [['a', '']] }])('refuses %j', (json) => {
  expect(() => loadTokeniser(json)).toThrow(/tokeniser is damaged/);
});
