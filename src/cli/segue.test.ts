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
  [['--port', '80.5'], /whole number from 0 to 65535/],
])('bad usage exits 2 with one message: %j', (args, message) => {
  const { status, stdout, stderr } = segue(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
