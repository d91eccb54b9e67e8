import { expect, test } from 'vitest';
import { shorten, textWidth } from './text-width';

test('an ideograph takes a whole em, and Russian more than English of the same length', () => {
  expect(textWidth('俄汉口语', 10)).toBeGreaterThanOrEqual(40);
  expect(textWidth('широкий')).toBeGreaterThan(textWidth('letters'));
});

test.each([
  'a baseline trained for longer, seed 2',
  'Параллельный корпус речи 2',
  '俄汉口语平行语料库的基线系统 2',
])('“%s” is cut in the middle to fit, and left alone where it fits', (name) => {
  const short = shorten(name, 90);
  expect(textWidth(short)).toBeLessThanOrEqual(90);
  expect(textWidth(short)).toBeGreaterThan(75);
  expect(short).toMatch(new RegExp(`^${name[0]}.*….*2$`));
  expect(shorten(name, textWidth(name))).toBe(name);
});
