import { it } from 'vitest';
import { excerptOf, expectToRunOn } from '../../testing/studies';

// The slow tier has the other recipes and language pairs.
it.each([
  ['multi-segment', 'en-ru'],
  ['tando', 'eu-es'],
])('%s runs on the start of real %s files', (name, langs) => expectToRunOn(name, langs, excerptOf));
