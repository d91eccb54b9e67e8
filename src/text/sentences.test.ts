import { expect, it } from 'vitest';
import { splitSentences } from './sentences';

it.each([
  [
    'en',
    [
      'Mr. J. Smith paid 3.50 for No. 5 in the U.S. Senate.',
      '"Why?" he asked.',
      '"No."',
      'Then… silence!',
      '(Really.)',
    ],
  ],
  ['de', ['Am 3. Oktober kam Dr. Roth.', '„Gut.“', 'Er ging.']],
  ['fr', ['« Viens ici ! »', 'M. Roux est venu.', '— Déjà ?', 'Oui.']],
  ['es', ['La Sra. Ruiz llegó a EE. UU. ayer.', '¿Dónde está?', '¡Aquí!']],
  ['zh-CN', ['他说：“好。”', '真的吗？', '真的！']],
])('splits %s', (language, sentences) => {
  expect(splitSentences([sentences.join(language === 'zh-CN' ? '' : ' ')], language)).toEqual(sentences);
});

it('joins hard-wrapped lines, but not headings to their text', () => {
  expect(splitSentences(['Title', '', 'It was a', 'long day. We', 'slept.'], 'en')).toEqual([
    'Title',
    'It was a long day.',
    'We slept.',
  ]);
  expect(splitSentences(['Title', 'It was long. We slept.'], 'en')).toEqual([
    'Title',
    'It was long.',
    'We slept.',
  ]);
});
