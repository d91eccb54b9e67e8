import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderOf, marianFiles } from '../../../testing/marian';
import { t5TokeniserFiles, TINY_T5_VOCABULARY } from '../../../testing/t5-tokeniser';
import { loadTokeniser } from '../../text/load-tokeniser';
import { wordsOf } from '../../text/token-words';
import { readT5Tokeniser } from './vocabulary';

const asFile = (json) => new TextEncoder().encode(JSON.stringify(json));
const released = JSON.parse(new TextDecoder().decode(t5TokeniserFiles()['tokenizer.json']));
const changed = (change) => ({ 'tokenizer.json': asFile({ ...released, ...change }) });

async function open(files, vocabulary = TINY_T5_VOCABULARY) {
  return loadTokeniser(JSON.parse(JSON.stringify(await readT5Tokeniser(folderOf(files), vocabulary))));
}
const tokeniser = await open(t5TokeniserFiles());
const spelt = (text, by = tokeniser) =>
  by
    .encode(text, 'source')
    .map((id) => by.piece(id))
    .join('');

test('padding starts the decoder, and stands for the mask and the separator', () => {
  expect(tokeniser.special).toEqual({ pad: 0, start: 0, end: 1, mask: 0, separator: 0 });
  expect(tokeniser.size).toBe(TINY_T5_VOCABULARY);
});

test.each([
  ['  the\tﬁrst\u00a0one ', '▁the▁first▁one'],
  ['', ''],
  ['a 猫猫 a猫', '▁a▁<unk>▁a<unk>'],
  ['a<extra_id_0>a </s>', '▁a<extra_id_0>▁a</s>'],
])('%j is spelt %j', (text, pieces) => expect(spelt(text)).toBe(pieces));

test('a last space is a token where the file does not split at white space', async () => {
  expect(spelt(' a  a ', await open(changed({ pre_tokenizer: { type: 'Metaspace' } })))).toBe('▁a▁a▁');
});

test('special, sentinel and unused ids decode to nothing, and an added word to itself', async () => {
  const ids = tokeniser.encode('a<extra_id_1></s><pad><unk>', 'target');
  expect(tokeniser.decode([...ids, TINY_T5_VOCABULARY - 1])).toBe('a');
  const added = await open(changed({ added_tokens: [{ id: released.model.vocab.length, content: '猫' }] }));
  expect(added.decode(added.encode('猫', 'target'))).toBe('猫');
});

test('decoding closes up punctuation only where the settings say so', async () => {
  const settings = { 'tokenizer_config.json': asFile({ clean_up_tokenization_spaces: true }) };
  const closing = await open({ ...t5TokeniserFiles(), ...settings });
  const ids = tokeniser.encode('so , no .', 'target');
  expect([tokeniser.decode(ids), closing.decode(ids)]).toEqual(['so , no .', 'so, no.']);
});

test('any tokens are each in one word, and the words spell their text', () => {
  expect(wordsOf(tokeniser, tokeniser.encode('Er ist teuer.', 'target')).map(({ text }) => text)).toEqual([
    'Er',
    'ist',
    'teuer',
    '.',
  ]);
  fc.assert(
    fc.property(fc.array(fc.nat(tokeniser.size - 1)), (ids) => {
      const words = wordsOf(tokeniser, ids);
      expect(words.map(({ space, text }) => space + text).join('')).toBe(tokeniser.decode(ids));
      expect(words.flatMap(({ from, to }) => ids.slice(from, to))).toEqual(ids);
    }),
  );
});

test.each([
  [{}, TINY_T5_VOCABULARY, 'neither tokenizer.json nor spiece.model'],
  [t5TokeniserFiles(), 100, 'and the model 100 tokens'],
  [changed({ normalizer: { type: 'Lowercase' } }), TINY_T5_VOCABULARY, 'a Lowercase step'],
  [changed({ model: { vocab: { a: 0 } } }), TINY_T5_VOCABULARY, 'only unigram'],
  [
    changed({ normalizer: { type: 'Precompiled', precompiled_charsmap: 'AAAA' } }),
    TINY_T5_VOCABULARY,
    'not a whole',
  ],
  [{ 'spiece.model': marianFiles()['source.spm'] }, 1_000, 'has no <pad>'],
])('a faulty folder is refused with the cause (%#)', async (files, vocabulary, cause) => {
  await expect(open(files, vocabulary)).rejects.toThrow(cause);
});
