import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { realData } from '../../../testing/paths';
import { peerJson } from '../../../testing/peers';
import { fromBase64 } from '../../base/base64';
import { SentencePiece } from './sentencepiece';

const news = (file) =>
  readFileSync(realData(`corpora/ntrex/newstest2019-${file}.txt`), 'utf8')
    .trim()
    .split(/\r?\n/);
const languages = ['src.eng', 'ref.fra', 'ref.rus', 'ref.zho-CN'].map(news);
const sample = (unit) =>
  fc.sample(fc.string({ unit, maxLength: 30, size: 'max' }), { seed: 1, numRuns: 1_000 });
const lines = [
  ...languages.flatMap((texts) => texts.slice(1_000, 1_500)),
  ...sample('grapheme'),
  // Repeats tie, and these marks meet the normaliser's longer rules and the user-defined symbols.
  ...sample(
    fc.constantFrom(
      '0',
      '00',
      '1',
      '.',
      'l',
      's',
      'e',
      ' ',
      '\u00a0',
      '\u0301',
      '¨',
      '▁',
      '\0',
      'ｶ',
      'ﾞ',
      '<brk>',
      'ﬁn',
      'the',
    ),
  ),
];

const OPTIONS = [
  {},
  { model_type: 'bpe' },
  { byte_fallback: true, split_digits: true },
  { user_defined_symbols: ['<brk>', 'ﬁn', 'he', 'ss', '00'], normalization_rule_name: 'nmt_nfkc_cf' },
  { model_type: 'bpe', user_defined_symbols: ['<brk>', 'he'], treat_whitespace_as_suffix: true },
  { normalization_rule_name: 'identity', add_dummy_prefix: false, remove_extra_whitespaces: false },
];

let results;
beforeAll(() => {
  const training = languages.slice(0, 3).flatMap((texts) => texts.slice(0, 1_000));
  const options = OPTIONS.map((own) => ({ vocab_size: 3_000, ...own }));
  results = peerJson('sentencepiece_peer.py', [], { training, lines, options });
});

test.each(OPTIONS.map((options, index) => [options, index]))(
  'the pieces of 4,000 lines, with %j',
  (_, index) => {
    const model = new SentencePiece(fromBase64(results[index].model));
    const pairs = lines.map((line, i) => [model.encode(line).join(' '), results[index].pieces[i].join(' ')]);
    expect(pairs.filter(([ours, theirs]) => ours !== theirs).slice(0, 3)).toEqual([]);
  },
);
