import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { segue, segueJson } from '../../testing/cli';
import { tempFolder } from '../../testing/temp';

const cwd = tempFolder();
const FILES = {
  'en/1.txt':
    'Marta Silva opened the museum in Lisbon in 1998. It has 42 rooms by Pedro Costa. It shows 900 paintings from Porto. Entry costs 15 euros on Sundays.',
  'en/2.txt':
    'The train leaves Berlin at 7. Nobody knows why the driver always hums that old tune to himself. It reaches Hamburg after 105 minutes.',
  'en/3.txt': 'Wholly unrelated words.',
  'fr/1.txt': 'Le train quitte Berlin à 7 heures. Il arrive à Hambourg après 105 minutes.',
  'fr/2.txt':
    "Marta Silva a ouvert le musée à Lisbonne en 1998. Il a 42 salles de Pedro Costa et montre 900 tableaux venus de Porto. L'entrée coûte 15 euros le dimanche.",
};
for (const folder of ['en', 'fr']) mkdirSync(join(cwd, folder));
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
const command = ['align', 'en', 'fr', '--langs', 'en-fr', '--out'];
const lines = (file) => readFileSync(join(cwd, file), 'utf8').trimEnd().split('\n');

it('pairs documents by content despite their names, and ends a block at a sentence without a link', () => {
  expect(segueJson([...command, 'out.jsonl'], { cwd })).toMatchObject({
    documents: 3,
    pairs: 5,
    unpaired: { source: ['3.txt'], target: [] },
  });
  const pairs = lines('out.jsonl').map((line) => JSON.parse(line));
  expect(pairs.map(({ doc }) => doc)).toEqual(['1.txt', '1.txt', '1.txt', '2.txt#1', '2.txt#2']);
  expect(pairs[1]).toMatchObject({
    source: 'It has 42 rooms by Pedro Costa. It shows 900 paintings from Porto.',
    target: 'Il a 42 salles de Pedro Costa et montre 900 tableaux venus de Porto.',
  });
});

it('pairs only equal names when told to', () => {
  mkdirSync(join(cwd, 'named'));
  writeFileSync(join(cwd, 'named/1.fr.txt'), FILES['fr/2.txt']);
  writeFileSync(join(cwd, 'named/train.txt'), FILES['fr/1.txt']);
  expect(segueJson([...command.with(2, 'named'), 'named.jsonl', '--pair', 'name'], { cwd })).toMatchObject({
    paired: [{ source: '1.txt', target: '1.fr.txt' }],
    unpaired: { target: ['train.txt'] },
  });
});

it.each([
  [['--comparable', '--threshold', '1'], /No sentences could be linked/],
  [['--threshold', '2'], /from 0 to 1/],
  [['--lexicon', 'missing.tsv'], /missing.tsv: there is no such file/],
])('refuses %j and writes nothing', (flags, message) => {
  const { status, stderr } = segue([...command, 'bad.jsonl', ...flags], { cwd });
  expect([status, existsSync(join(cwd, 'bad.jsonl'))]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});
