/** `segue translate` with the shipped model of real sentences. */
import { expect, test } from 'vitest';
import { segue } from '../../testing/cli';

const run = (input: string, ...flags: string[]) =>
  segue(['translate', '--model', 'everyday-en-fr', '--threads', '1', ...flags], { input });
const translate = (...lines: string[]) =>
  run(`${lines.join('\n')}\n`)
    .stdout.trimEnd()
    .split('\n');

test('seven sentences on a line come out as they do on seven lines, and stay on one', () => {
  const seven = [
    'I like tea.',
    'She is tired.',
    'We are at home.',
    'He has a dog.',
    'It is late.',
    'I am hungry.',
    'They are happy.',
  ];
  const [joined, , ...apart] = translate(seven.join(' '), '', ...seven);
  expect(apart).toHaveLength(7);
  expect(joined).toBe(apart.join(' '));
});

test('a third line follows the translation that is shown above it', () => {
  const [, second, third] = translate('Thank you, madam.', 'You are very kind.', 'Can you help me?');
  expect([second, third]).toEqual([expect.stringMatching(/vous/i), expect.stringMatching(/vous/i)]);
});

test('text typed on a phone gives the same result as plain text', () => {
  const [phone, , plain] = translate('I don’t know… It’s\u00a0late.', '', "I don't know... It's late.");
  expect(phone).toBe(plain);
  expect(plain).toMatch(/^Je ne sais pas/);
});

test('a sentence past the limit is refused by its line, before anything is translated', () => {
  const { status, stdout, stderr } = run(`Hello.\n${'and so on '.repeat(700)}\n`);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/line 2.*has 2,100 words, which is past the limit of 500 tokens/);
});

test('a direction that the model lacks is refused', () => {
  expect(run('Hello.\n', '--langs', 'en-de')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('translates only en-fr'),
  });
});
