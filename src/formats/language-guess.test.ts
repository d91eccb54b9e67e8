import { expect, test } from 'vitest';
import { guessLanguage } from './language-guess';

const SAMPLES = {
  en: ['The harbour reopened on Monday morning.', 'It had been closed since the storm last winter.'],
  fr: ['Le port a rouvert lundi matin.', 'Il était fermé depuis la tempête de cet hiver.'],
  eu: ['Portua astelehen goizean ireki zuten berriro.', 'Ekaitzaz geroztik itxita egon da.'],
  uk: ['Порт знову відкрився в понеділок вранці.', 'Він був зачинений після зимового шторму.'],
  tr: ['Liman pazartesi sabahı yeniden açıldı.', 'Geçen kışki fırtınadan beri kapalıydı.'],
  zh: ['港口在星期一早上重新开放了。', '自从去年冬天的风暴以来，它一直关闭。'],
  ja: ['港は月曜日の朝に再開しました。', '去年の冬の嵐からずっと閉まっていました。'],
};

test.each(Object.entries(SAMPLES))('two sentences tell %s', async (language, sentences) => {
  expect(await guessLanguage(sentences)).toBe(language);
});

test.each([
  ['nothing', []],
  ['one word', ['Hello']],
  ['numbers', Array(50).fill('12.5 13 14')],
  ['made-up words', Array(50).fill('bako tila muna rebo kasu dilo pema nura sito')],
  ['two languages', Array(10).fill([SAMPLES.en[1], SAMPLES.fr[1]]).flat()],
])('there is no guess from %s', async (_, sentences) => {
  expect(await guessLanguage(sentences)).toBeUndefined();
});
