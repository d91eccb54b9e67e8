import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { realData } from '../../../testing/paths';
import { peerJson } from '../../../testing/peers';
import { loadTokeniser } from '../../text/load-tokeniser';
import { readT5Tokeniser } from './vocabulary';

const VOCABULARY = 32_128;

const news = (file) =>
  readFileSync(realData(`corpora/ntrex/newstest2019-${file}.txt`), 'utf8').split(/\r?\n/);
const real = ['src.eng', 'ref.deu', 'ref.fra', 'ref.spa', 'ref.rus', 'ref.zho-CN'].flatMap((file) =>
  news(file).slice(0, 1_000),
);
const sample = (arbitrary) => fc.sample(arbitrary, { seed: 1, numRuns: 1_000 });
const strings = (unit) => sample(fc.string({ unit, maxLength: 20, size: 'max' }));
// Repeats tie, and the rest meet the rules, the treatment of spaces and the added tokens.
const MARKS = [
  ...'0.!-lse  \t\n\u00a0\u0085\u200b\u3000\ufeff\u0301¨▁ｶﾞﬁ…’😀猫',
  ...['00', 'the', "n't", '</s>', '<pad>', '<unk>', '<extra_id_0>', '<extra_id_99>', '<extra_id_100>'],
];
const odd = [...strings('grapheme'), ...strings('grapheme-ascii'), ...strings(fc.constantFrom(...MARKS))];
const lines = [...real, ...odd];
const ids = sample(
  fc.array(fc.oneof(fc.nat(40), fc.nat(VOCABULARY - 1), fc.integer({ min: 31_990, max: VOCABULARY - 1 }))),
);

async function open(path, hidden = '') {
  const read = async (file) =>
    file !== hidden && existsSync(join(path, file)) ? readFileSync(join(path, file)) : undefined;
  return loadTokeniser(await readT5Tokeniser({ name: path, read }, VOCABULARY));
}

const differing = (inputs, ours, theirs) =>
  inputs
    .map((input, index) => ({ input, ours: String(ours(input)), theirs: String(theirs[index]) }))
    .filter((row) => row.ours !== row.theirs)
    .slice(0, 3);

describe.each(['google-t5/t5-small', 'google-t5/t5-base', 'google/flan-t5-small'])('%s', (name) => {
  let theirs, tokeniser;
  beforeAll(async () => {
    theirs = peerJson('t5_tokeniser.py', [name], { lines, ids });
    tokeniser = await open(theirs.folder);
  });

  test('the ids of 6,000 real lines in six languages, and of 3,000 odd ones', () => {
    expect(differing(lines, (line) => tokeniser.encode(line, 'source'), theirs.ids)).toEqual([]);
  });

  test('the text of those ids, and of 1,000 random ones', () => {
    const texts = theirs.texts.map((text) => text.trim());
    expect(differing([...theirs.ids, ...ids], (tokens) => tokeniser.decode(tokens), texts)).toEqual([]);
  });

  test('the ids of the real lines, from spiece.model alone', async () => {
    const alone = await open(theirs.folder, 'tokenizer.json');
    const trimmed = (ids) => (ids.at(-1) === 3 ? ids.slice(0, -1) : ids);
    expect(differing(real, (line) => trimmed(alone.encode(line, 'source')), theirs.ids.map(trimmed))).toEqual(
      [],
    );
  });
});
