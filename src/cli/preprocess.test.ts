import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { segue, segueJson } from '../../testing/cli';
import { tempFolder } from '../../testing/temp';

const cwd = tempFolder();
const read = (file) => readFileSync(join(cwd, file), 'utf8');
const PAIRS = [
  ['我来到北京大学。', "The dog doesn't see the dogs."],
  ['他来到北京。', 'Ask Xy. Li, then the dog.'],
];
writeFileSync(
  join(cwd, 'c.jsonl'),
  PAIRS.map(([source, target]) => `${JSON.stringify({ doc: 'a', source, target })}\n`).join(''),
);
writeFileSync(join(cwd, 'prefixes'), 'Xy\n');
const run = (out, ...flags) =>
  segueJson(
    ['preprocess', 'c.jsonl', '--langs', 'zh-en', '--out', out, '--target-prefixes', 'prefixes', ...flags],
    { cwd },
  );

it("prepares text for the papers' toolkits, and restores it", () => {
  expect(run('one', '--merges', '5').merges).toBe(5);
  const words = (file) => read(file).replaceAll('@@ ', '');
  expect(words('one/train.zh')).toBe('我 来到 北京大学 。\n他 来到 北京 。\n');
  expect(words('one/train.en')).toBe('the dog doesn &apos;t see the dogs .\nAsk Xy. Li , then the dog .\n');
  ['zh', 'en'].forEach((language, side) =>
    expect(segue(['postprocess', `one/train.${language}`, '--lang', language], { cwd }).stdout).toBe(
      PAIRS.map((pair) => `${pair[side]}\n`).join(''),
    ),
  );
  run('two', '--codes', 'one/fastbpe.codes');
  expect(read('two/train.en')).toBe(read('one/train.en'));
});

it('keeps a word whole whose accents are characters of their own', () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'c.tsv'), 'en\tde\nthe door\tdie Tür\nthe door\tdie Tür\n'.normalize('NFD'));
  segueJson(['preprocess', 'c.tsv', '--out', 'out'], { cwd });
  expect(readFileSync(join(cwd, 'out/train.de'), 'utf8')).toBe('die Tür\ndie Tür\n');
});
