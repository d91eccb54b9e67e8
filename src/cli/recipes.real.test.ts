import { it } from 'vitest';
import { expectToRunOn, REAL_PAIRS } from '../../testing/studies';

// One pair of each paper. The slow tier runs every recipe on every pair.
it.each([
  ['multi-segment', 'en-de'],
  ['tando', 'eu-es'],
])('%s runs on real %s text', (name, langs) =>
  expectToRunOn(
    name,
    REAL_PAIRS.find((pair) => pair.langs === langs)!,
  ),
);
