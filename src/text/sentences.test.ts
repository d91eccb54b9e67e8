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
  ['en', ['Tickets cost approx. 12 euros, e.g. The Times says.', 'Approx. 40 came.', '12 left.']],
  ['en', ['So do I.', 'She lives in the U.S.', 'It is far, see fig. 3 and example.com.', 'Tom agrees.']],
  ['en', ['1. Open it.', '2. Ask J. A. Smith of Acme Inc. Europe.', 'Great! 😀', '$5 is enough.']],
  ['en', ['i am tired.', 'is mr. smith here?', 'well... maybe.']],
  ['de', ['Karten kosten ca. 12 Euro, z. B. am Tor, inkl. Essen.', 'Er ist 17.', 'Sie kam 2020.', 'Gut.']],
  ['de', ["So geht's.", 'Anna weiß es.']],
  ['ru', ['Он живёт на ул. Мира, т.е. Рядом.', 'Это было в 1990 г.', 'Она знает.']],
  ['hi', ['मैं थक गया हूँ।', 'वह घर पर है।']],
  ['ar', ['أين أنت؟', 'أنا هنا.', 'تعال.']],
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

it('splits a line of 100,000 words, and lines of nothing but marks', () => {
  expect(splitSentences(['Mr. Li is here. '.repeat(25_000)], 'en')).toHaveLength(25_000);
  for (const mark of ['.', '. ', '!"', ' ', '😀', 'A. ', '" '])
    expect(splitSentences([`Go.${mark.repeat(100_000)}`], 'en').length).toBeLessThanOrEqual(2);
});
