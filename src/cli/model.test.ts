import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { segue, segueJson } from '../../testing/cli';
import { MARIAN } from '../../testing/marian';
import { tempFolder } from '../../testing/temp';

const WASM = ['--device', 'wasm', '--threads', '1'];

test('a folder translates as the file that it converts to does, and context draws a warning', () => {
  const file = join(tempFolder(), 'marian.safetensors');
  expect(segueJson(['model', 'convert', MARIAN, '--out', file])).toMatchObject({
    languages: { source: 'en', target: 'de' },
  });
  const [fromFolder, fromFile] = [MARIAN, file].map((model) =>
    segue(['translate', '--model', model, '--context', '1', ...WASM], { input: 'A lamp.\n\nIt shone.\n' }),
  );
  expect(fromFolder.stdout).toMatch(/^.+\n\n.+\n$/);
  expect(fromFolder.stderr).toContain('may drop some');
  expect(fromFile).toEqual(fromFolder);
});

test('a recipe finds its pretrained model beside itself, and the tuned model becomes a folder', () => {
  const folder = tempFolder();
  cpSync(MARIAN, join(folder, 'opus'), { recursive: true });
  const scheme = { kind: 'source', size: 2 };
  const recipe = {
    ...{ format: 1, name: 'mine', title: 'Mine' },
    data: { generator: 'tando', options: { documents: 30, items: 3, devPairs: 4, testPairs: 4 } },
    models: [
      { name: 'opus', pretrained: 'opus' },
      { name: 'ctx', scheme, warmStart: 'opus', training: { steps: 2, freeze: { embedding: true } } },
    ],
    systems: [{ name: 'ctx', model: 'ctx', beam: 1 }],
  };
  writeFileSync(join(folder, 'recipe.json'), JSON.stringify(recipe));
  const { stdout, stderr } = segue([
    'study',
    '--json',
    join(folder, 'recipe.json'),
    '--out',
    join(folder, 'out'),
    ...WASM,
  ]);
  // The model is English-German, and is tuned on Basque-Spanish.
  expect(stderr).toMatch(/^warning: The languages differ: the corpus .* is eu-es, but the model .* is en-de/);
  const { systems } = JSON.parse(stdout);
  const convert = [
    'model',
    'convert',
    systems[0].model,
    '--to',
    'hugging-face',
    '--out',
    join(folder, 'tuned'),
  ];
  expect(segueJson(convert)).toMatchObject({ scheme, architecture: { vocabulary: 349 } });
  expect(
    segueJson(['model', 'convert', join(folder, 'tuned'), '--out', join(folder, 'again')]),
  ).toMatchObject({ scheme });
  expect(segue(convert)).toMatchObject({ status: 2, stderr: expect.stringContaining('not empty') });
});
