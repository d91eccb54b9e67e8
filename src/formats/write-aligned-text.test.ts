import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { collect, concatBytes } from '../base/collections';
import { writeAlignedText } from './write-aligned-text';

it('writes a line for each pair, whatever breaks its text holds', async () => {
  const pairs = [
    { source: 'One\u2028line.', target: 'Eine\rZeile.' },
    { source: 'Two.', target: '' },
  ];
  const zip = writeAlignedText({
    languages: { source: 'en', target: 'de' },
    splits: ['train'],
    documents: () => [{ id: 'a\tb', pairs }],
  });
  const files = Object.entries(unzipSync(concatBytes(await collect(zip))));
  expect(files.map(([name, bytes]) => [name, strFromU8(bytes)])).toEqual([
    ['train.en', 'One line.\nTwo.\n'],
    ['train.de', 'Eine Zeile.\n\n'],
    ['train.docids', 'a b\na b\n'],
  ]);
});
