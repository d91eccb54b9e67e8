import { expect, test } from 'vitest';
import { typedDocuments } from './typed-documents';

test.each([
  ['One. Two?\nThree\n \nFour.', [['One.', 'Two?', 'Three'], ['Four.']]],
  ['Mr. Smith came. He sat.', [['Mr. Smith came.', 'He sat.']]],
  ['Я купил лампу. Она дорогая.', [['Я купил лампу.', 'Она дорогая.']]],
  ['我买了灯。它很贵。', [['我买了灯。', '它很贵。']]],
  ['One.\r\n\r\nTwo.', [['One.'], ['Two.']]],
  [' \n\n', []],
])('splits %j', (text, documents) => {
  expect(typedDocuments(text)).toEqual(documents);
});

test('keeps lines whole on request', () => {
  expect(typedDocuments('One. Two.\nThree.', 'en', true)).toEqual([['One. Two.', 'Three.']]);
});
