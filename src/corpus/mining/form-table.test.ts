import { expect, it } from 'vitest';
import { range } from '../../base/collections';
import { FORM_LISTS } from './form-lists';
import { FormTable } from './form-table';
import { balanceOf, Miner } from './mine';

const tableOf = (name) => new FormTable(FORM_LISTS.find((list) => list.name === name).table);

it.each([
  ['French tu, vous', 'Tu n’as pas vu tes amis ?', 'Vous n’avez pas vu vos amis ?'],
  ['French tu, vous', 'Et toi, tu parles anglais ?', 'Et vous, vous parlez anglais ?'],
  ['French il, elle', "Je crois qu'il part.", "Je crois qu'elle part."],
  ['German du, Sie', 'Kommst du mit deinem Hund?', 'Kommen Sie mit Ihrem Hund?'],
  ['German er, sie, es', 'Er war teuer.', 'Sie war teuer.'],
  ['Spanish gender', 'Él dice: estoy enfadado.', 'Ella dice: estoy enfadada.'],
  ['Spanish tú, usted', '¿Tienes tiempo?', '¿Tiene usted tiempo?'],
  ['Russian ты, вы', 'Ты знаешь, где твой дом?', 'Вы знаете, где ваш дом?'],
  ['French tu, vous', 'Tu as un rendez-vous ?', 'Vous avez un rendez-vous ?'],
  ['French gender', 'Je suis arrivé, désolé.', 'Je suis arrivée, désolée.'],
  ['German gender', 'Der Arzt ist mein Freund.', 'Die Ärztin ist meine Freundin.'],
  ['Spanish él, ella', 'Quiero comprarlo.', 'Quiero comprarla.'],
  ['Russian gender', 'Я не знал.', 'Я не знала.'],
  ['Russian он, она, оно', 'Он упал.', 'Она упала.'],
])('flips by %s: %s', (name, first, second) => {
  const table = tableOf(name);
  expect([table.classOf(first), table.classOf(second)]).toEqual([0, 1]);
  expect([table.flip(first, 1), table.flip(second, 0)]).toEqual([second, first]);
});

it('takes a list pasted from a spreadsheet', () => {
  expect(new FormTable('tu\tvous\r\nton\tvotre\r\n').flip('ton chien', 1)).toBe('votre chien');
});

it('mends an elision, and passes over mixed sentences and parts of words', () => {
  const table = tableOf('French tu, vous');
  expect(table.flip("Il t'attend.", 1)).toBe('Il vous attend.');
  expect(['Tu et vous.', 'La tête, la statue.'].map((text) => table.classOf(text))).toEqual([
    undefined,
    undefined,
  ]);
});

it('names the line of a bad table, and takes symbols as text', () => {
  expect(() => new FormTable('a | b\n\nx | y | z')).toThrow('line 3: expected 2 entries');
  expect(() => new FormTable('a | b\nx* | y')).toThrow('line 2: use one *');
  expect(() => new FormTable('a | b')).toThrow('then a line of forms');
  expect(new FormTable('a | b\n(x+ | $&').flip('(x+ xx', 1)).toBe('$& xx');
});

it('balances classes and domains where the corpus is skewed', () => {
  const miner = new Miner({
    table: 'a | b\nx | y',
    phenomenon: 'p',
    sourceWords: 'It',
    needsCue: false,
    limit: 8,
    seed: 1,
  });
  for (const domain of ['news', 'talks'])
    miner.add({
      id: domain,
      domain,
      pairs: range(100).map((n) => ({ source: n % 2 ? 'it is' : 'its', target: n < 90 ? 'x' : 'y' })),
    });
  const items = miner.finish();
  expect(miner.matches).toBe(100);
  expect([...balanceOf(items, 'class'), ...balanceOf(items, 'domain')]).toEqual([
    ['a', 4],
    ['b', 4],
    ['news', 4],
    ['talks', 4],
  ]);
});
