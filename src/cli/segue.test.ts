import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { segue } from '../../testing/cli';

test('prints its version', () => {
  expect(segue(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
});

test.each([
  [['srve'], /unknown command 'srve'/],
  [['serve', '--prot', '1'], /unknown option '--prot'/],
  [['study', 'quickstart', '--out', ''], /'--out <DIR>' was given an empty value/],
  [['corpus', 'a', '--out', 'b', '--out=c'], /'--out <FILE.jsonl>' contradicts an earlier one/],
  [['corpus', 'a', '--langs', 'en-de', '--langs', 'en-fr'], /'--langs <PAIR>' contradicts/],
  [['corpus', 'a', '--map', 'source=x', '--map', 'target=x'], /'--map <ROLE=NAME>' contradicts/],
  [['corpus', 'a', '--header', '--no-header'], /'--no-header' contradicts/],
  [['score', '--metrics', 'bleu', '--metrics', 'chrf'], /'--metrics <LIST>' contradicts/],
  [['cluster', 'export', 'a', '--size', 'tiny', '--size', 'base'], /'--size <S>' contradicts/],
  // These repeat without loss, and so get as far as the missing file.
  [
    'corpus a --seed 2 --seed 2 --strip x --strip y --map source=x --map target=y'.split(' '),
    /a: there is no such/,
  ],
  [['--port', '80.5'], /whole number from 0 to 65535/],
])('bad usage exits 2 with one message: %j', (args, message) => {
  const { status, stdout, stderr } = segue(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
