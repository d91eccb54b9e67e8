import { expect, test } from 'vitest';
import { chooseDirection, directionForData, translates } from './directions';

const pair = (target, source = 'en') => ({ source, target });
const model = {
  name: 'Many',
  languages: pair('de'),
  directions: ['de', 'pt', 'pt-BR'].map((target) => ({ ...pair(target), prefix: `to ${target}:` })),
};

test.each([
  [undefined, 'to de:'],
  [pair('pt-BR'), 'to pt-BR:'],
  [pair('pt'), 'to pt:'],
  [pair('de-AT', 'en-GB'), 'to de:'],
])('%o is asked for with “%s”', (languages, prefix) => {
  expect(chooseDirection(model, languages).prefix).toBe(prefix);
});

test('a direction that the model lacks is refused, with those that it has', () => {
  expect(() => chooseDirection(model, pair('en', 'de'))).toThrow(
    'does not translate de-en. It knows en-de, en-pt',
  );
  expect([translates(model, pair('pt')), translates(model, pair('fr'))]).toEqual([true, false]);
});

test('test data is never given the default direction on a guess', () => {
  expect(() => directionForData(model, { name: 'Set' })).toThrow('“Set” does not state its languages');
  expect(directionForData(model, { name: 'Set', languages: pair('pt') }).prefix).toBe('to pt:');
  expect(directionForData({ name: 'One', languages: pair('de') }, { name: 'Set' })).toBeUndefined();
});
