import { it } from 'vitest';
import { excerptOf, expectToRunOn } from '../../testing/studies';

it.each([
  ['multi-segment', 'en-de'],
  ['multi-segment', 'zh-en'],
  ['tando', 'eu-es'],
  ['tando', 'es-eu'],
])('%s runs on whole real %s files', (name, langs) => expectToRunOn(name, langs));

// A barely trained model writes until it is cut off, so these would take many minutes on whole files.
it.each([
  ['distillation', 'en-de'],
  ['context-training', 'en-fr'],
  ['deep-vs-wide', 'zh-en'],
])('%s runs on the start of real %s files', (name, langs) => expectToRunOn(name, langs, excerptOf));
