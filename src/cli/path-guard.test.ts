import {
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { segue } from '../../testing/cli';
import { tempFolder } from '../../testing/temp';

function workspace() {
  const cwd = tempFolder();
  const write = (path, text) => writeFileSync(join(cwd, path), text);
  mkdirSync(join(cwd, 'data'));
  write('data/train.en', 'The lamp is here.\nIt is old.\n');
  write('data/train.fr', 'La lampe est ici.\nElle est vieille.\n');
  write('c.jsonl', '{"doc":"a","source":"It is old.","target":"Elle est vieille.","note":"kept"}\n');
  symlinkSync('c.jsonl', join(cwd, 'soft.jsonl'));
  linkSync(join(cwd, 'c.jsonl'), join(cwd, 'hard.jsonl'));
  symlinkSync('data', join(cwd, 'linked'));
  symlinkSync('new.jsonl', join(cwd, 'dangling.jsonl'));
  const contents = () =>
    readdirSync(cwd, { recursive: true }).map((path) => [
      path,
      lstatSync(join(cwd, path)).isFile() && readFileSync(join(cwd, path), 'utf8'),
    ]);
  return { cwd, contents, run: (line) => segue([...line.split(' '), '--langs', 'en-fr'], { cwd }) };
}

const INPUT = /this is an input.*would be overwritten/;
const SHARED = /both --\S+ and --\S+ would write here/;

test.each([
  ['corpus c.jsonl --out ./data/../c.jsonl', INPUT],
  ['corpus soft.jsonl --out c.jsonl', INPUT],
  ['corpus c.jsonl --out hard.jsonl', INPUT],
  ['corpus data --out linked/train.fr', INPUT],
  ['corpus data --overlap c.jsonl --out c.jsonl', INPUT],
  ['align data/train.en data/train.fr --out data/train.fr', INPUT],
  ['preprocess data/train.en data/train.fr --out linked', INPUT],
  ['contrastive data --model c.jsonl --out-scores c.jsonl', INPUT],
  ['study quickstart --corpus data --out run --bundle data/train.en', INPUT],
  ['corpus data --out new.jsonl --mine fr-pronouns --out-set dangling.jsonl', SHARED],
  ['corpus data --out set/contrapro.json --mine fr-pronouns --out-contrapro set', SHARED],
  ['study quickstart --out run --bundle run/results.json', SHARED],
])('refuses, and changes nothing: %s', (line, message) => {
  const { contents, run } = workspace();
  const before = contents();
  expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(contents()).toEqual(before);
});

test('writes beside its inputs, over an earlier output, and through a link', () => {
  const { cwd, run } = workspace();
  expect(run('corpus data/train.en data/train.fr --out data/c.jsonl').status).toBe(0);
  expect(run('corpus data/train.en data/train.fr --out soft.jsonl').status).toBe(0);
  expect(readFileSync(join(cwd, 'c.jsonl'), 'utf8')).toBe(readFileSync(join(cwd, 'data/c.jsonl'), 'utf8'));
});
