import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { segue, segueJson } from '../../testing/cli';
import { tempFolder } from '../../testing/temp';
import { range } from '../base/collections';

const cwd = tempFolder();
const write = (name, text) => writeFileSync(join(cwd, name), text);
const rows = (name) => readFileSync(join(cwd, name), 'utf8').trimEnd().split('\n').map(JSON.parse);

for (const name of ['chat', 'mail']) {
  const pairs = range(20).flatMap((doc) =>
    [
      [`Are you in ${name} ${doc}?`, `${doc % 2 ? 'Tu es' : 'Vous êtes'} dans ${name} ${doc} ?`],
      [`You have ${name} ${doc}.`, `${doc % 2 ? 'Tu as' : 'Vous avez'} ${name} ${doc}.`],
      doc < 5 ? ['...', '?!'] : [`Floor ${name} ${doc}.`, `Étage ${name} ${doc}.`],
      [`Door ${name} ${doc}.`, `Porte ${name} ${doc}.`],
    ].map(([source, target]) => JSON.stringify({ doc, source, target })),
  );
  write(`${name}.jsonl`, pairs.join('\n'));
}
const corpus = (flags) => ['corpus', ...flags.split(' '), '--langs', 'en-fr'];

it('cleans only when asked, counts what was read, and ends a block at each dropped pair', () => {
  expect(segueJson(corpus('chat.jsonl'), { cwd })).not.toHaveProperty('kept');
  expect(segueJson(corpus('chat.jsonl --clean --out clean.jsonl'), { cwd })).toMatchObject({
    documents: 20,
    pairs: 80,
    kept: { documents: 25, pairs: 75 },
    dropped: [{ reason: 'with only punctuation on a side', pairs: 5 }],
  });
  expect(
    rows('clean.jsonl')
      .slice(0, 3)
      .map(({ doc }) => doc),
  ).toEqual(['0#1', '0#1', '0#2']);
});

it('splits each domain before merging, and mines the test split', () => {
  const flags =
    '--merge --test 16 --dev 4 --out both.jsonl --mine fr-register --out-set set.jsonl --out-contrapro pro';
  const { statistics, mined } = segueJson(corpus(`chat.jsonl mail.jsonl ${flags}`), { cwd });
  expect(statistics.domains).toMatchObject(
    ['chat', 'mail'].map((domain) => ({
      domain,
      sizes: { train: { pairs: 60 }, dev: { pairs: 4 }, test: { pairs: 16 } },
    })),
  );
  const tests = rows('both.jsonl').filter(({ split, source }) => split === 'test' && /^You/.test(source));
  expect(mined.items).toBe(8);
  expect(
    rows('set.jsonl')
      .map(({ source, tags }) => [source, tags.domain])
      .sort(),
  ).toEqual(tests.map(({ source, domain }) => [source, domain]).sort());
  expect(readdirSync(join(cwd, 'pro'))).toHaveLength(5);
  expect(segue(corpus('both.jsonl --overlap pro'), { cwd }).stdout).toMatch('Also in training: 0 of the 8');
  expect(segue(corpus('chat.jsonl --overlap set.jsonl'), { cwd }).stderr).toMatch('warning: 4 of the 8');
});

it("mines the user's own forms, and detokenises", () => {
  write('forms.txt', '\ufeffa | b\r\nporte | fenêtre\r\n');
  const { stdout, stderr } = segue(corpus('chat.jsonl --mine forms.txt --no-cue --items 3'), { cwd });
  expect(stdout).toMatch('Mined 3 items of 20 found: 3 a.');
  expect(stderr).toMatch('Always answering “a” would score 100%');
  write('tokens.tsv', 'Well , I don &apos;t .\tJe l&apos; ignore .\n');
  segueJson(corpus('tokens.tsv --detokenize --out plain.jsonl'), { cwd });
  expect(rows('plain.jsonl')).toMatchObject([{ source: "Well, I don't.", target: "Je l'ignore." }]);
});

it.each([
  ['--min-block 9', /Nothing would be left/],
  ['--test 500', /cannot have 500 pairs/],
  ['--merge', /at least two corpora/],
  ['--out-set x.jsonl', /--mine FORMS/],
  ['--mine french', /neither a file of forms nor one of .*fr-register/],
  ['--mine ru-register', /No sentence of/],
])('refuses %s and writes nothing', (flags, message) => {
  const { status, stderr } = segue(corpus(`chat.jsonl --out bad.jsonl ${flags}`), { cwd });
  expect([status, existsSync(join(cwd, 'bad.jsonl'))]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});
