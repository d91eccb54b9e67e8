import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderOf, marianFiles } from '../../testing/marian';
import { fixture } from '../../testing/paths';
import { InputError } from '../base/errors';
import { readModelFolder } from '../models/open-model';
import { loadTokeniser } from './load-tokeniser';
import { withSeparator } from './with-separator';
import { SentencePiece } from './sentencepiece/sentencepiece';

const files = marianFiles();
const { cases } = JSON.parse(readFileSync(fixture('oracles/transformer/marian/tokeniser.json'), 'utf8'));
const tokeniser = loadTokeniser((await readModelFolder(folderOf(files))).description.tokeniser);
const [source, target] = ['source.spm', 'target.spm'].map((name) => new SentencePiece(files[name]));

test.each(cases)('as transformers and SentencePiece: $input', ({ input, ...expected }) => {
  expect({
    source_spm_normalised: source.normalise(input),
    source_pieces: source.encode(input),
    source_ids: [...tokeniser.encode(input, 'source'), 0],
    target_pieces: target.encode(input),
    target_ids: [...tokeniser.encode(input, 'target'), 0],
    target_decoded: tokeniser.decode(expected.target_ids),
  }).toEqual(expected);
});

test('the pieces of any text join to its normal form', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: 'binary' }),
      (text) => source.encode(text).join('') === source.normalise(text),
    ),
  );
});

test('a separator is added once, as the last token, and no text gives it', () => {
  const tuned = loadTokeniser(JSON.parse(JSON.stringify(withSeparator(withSeparator(tokeniser)))));
  expect([tuned.size, tuned.special.separator, tuned.piece(348)]).toEqual([349, 348, '<sep>']);
  expect(tuned.encode('One. <sep> Two.', 'source')).toEqual(tokeniser.encode('One. <sep> Two.', 'source'));
  expect(tuned.decode([63, 348])).toBe('a');
});

test.each([0, 1, 1_000, 100_000])('a model file cut to %i bytes is refused', (length) => {
  expect(() => new SentencePiece(files['source.spm'].subarray(0, length))).toThrow(InputError);
});
