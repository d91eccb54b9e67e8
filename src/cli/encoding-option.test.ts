import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { segue, segueJson } from '../../testing/cli';
import { tempFolder } from '../../testing/temp';

const cwd = tempFolder();
const TEXT = 'Die Tür war für die Bäume zu groß.\n';
writeFileSync(join(cwd, 'ref.de'), TEXT);
writeFileSync(join(cwd, 'old.de'), Buffer.from(TEXT, 'latin1'));
const SCORE = ['score', '--hyp', 'old.de', '--ref', 'ref.de'];

it('refuses a file that is not UTF-8, until its own encoding is named', () => {
  const { status, stderr } = segue(SCORE, { cwd });
  expect(status).toBe(2);
  expect(stderr).toMatch(/old\.de, line 1: these bytes are not UTF-8.*--encoding FILE=NAME/);
  expect(segueJson([...SCORE, '--encoding', './old.de=latin1'], { cwd }).bleu.score).toBeCloseTo(100);
});

it('names the encoding of standard input', () => {
  const input = Buffer.from(TEXT, 'latin1');
  expect(segue(['postprocess', '-', '--lang', 'de', '--encoding', 'latin1'], { input }).stdout).toBe(TEXT);
});

it('refuses what is no encoding', () => {
  expect(segue([...SCORE, '--encoding', 'western'], { cwd }).stderr).toContain(
    '“western” is not an encoding',
  );
});
