import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fixture } from '../../../testing/paths';
import { parsePrefixFile } from '../prefixes';
import { detokenise } from './detokenise';
import { normalise } from './normalise';
import { tokenise } from './tokenise';
import { detruecase, Truecaser } from './truecase';

const { languages } = JSON.parse(readFileSync(fixture('oracles/moses.json'), 'utf8'));

describe.each(Object.entries(languages))('in %s', (language, oracle) => {
  it("learns sacremoses's truecasing model", () => {
    const truecaser = new Truecaser();
    for (const line of oracle.truecaser_training) truecaser.learn(line.split(' '));
    expect(truecaser.toModel()).toEqual(oracle.truecaser_model);
  });

  it("gives sacremoses's output at every step", () => {
    const truecaser = Truecaser.fromModel(oracle.truecaser_model);
    const ours = oracle.cases.map(({ input, tokens, tokens_aggressive, truecased }) => ({
      input,
      normalised: normalise(input, language),
      tokens: tokenise(input, language),
      tokens_unescaped: tokenise(input, language, { escape: false }),
      tokens_aggressive: tokenise(input, language, { splitHyphens: true }),
      detokenised: detokenise(tokens.join(' '), language),
      detokenised_aggressive: detokenise(tokens_aggressive.join(' '), language),
      truecased: truecaser.truecase(tokens, false).join(' '),
      truecased_use_known: truecaser.truecase(tokens, true).join(' '),
      detruecased: detruecase(truecased.split(' ')).join(' '),
    }));
    expect(ours).toEqual(oracle.cases);
  });
});

it('takes its prefixes from a Moses file', () => {
  const prefixes = parsePrefixFile('# Basque\r\nK.a\r\nJn\r\n\r\nor #NUMERIC_ONLY#\r\n');
  expect(tokenise('Jn. Agirre, or. 5 or. Mr. X', 'eu', { prefixes }).join(' ')).toBe(
    'Jn. Agirre , or. 5 or . Mr . X',
  );
});
