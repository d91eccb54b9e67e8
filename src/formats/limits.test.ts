import { gzipSync, strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { readPairs } from '../../testing/samples';
import { collect } from '../base/collections';
import { fileFromText } from './input-file';
import { LIMITS } from './limits';
import { readCorpus } from './read-corpus';

const MEGABYTE = 2 ** 20;

/** A refusal is quick if it comes after little of a file that never ends. */
it.each([
  ['a.txt', 'One.\n', 'word ', 'a.txt, line 2: it is longer than 1,000,000 characters'],
  ['a.csv', 'source,target\na,"b\n', 'c,d\n', 'a.csv, line 2: a cell opens a quote'],
  ['a.jsonl', '{"source": "a"}\n{"source": "', 'word ', 'a.jsonl, line 2: it is longer than'],
  ['a.tmx', '<tmx><body><tu><tuv><seg>', 'word ', 'a text is longer than 1,000,000 characters'],
  ['a.tmx', '<tmx>', '<a>', 'it nests more than 64 levels deep'],
])('an endless %s is refused within a few megabytes (%#)', async (name, start, filler, message) => {
  const chunk = strToU8(filler.repeat(20_000));
  function* open() {
    yield strToU8(start);
    for (let read = 0; read < 3 * MEGABYTE; read += chunk.length) yield chunk;
    throw new Error('It read on.');
  }
  const reading = readCorpus([{ name, size: 2 ** 40, open }]).then(({ documents }) => collect(documents));
  await expect(reading).rejects.toThrow(message);
});

it('takes a line of the greatest length', async () => {
  const line = 'a '.repeat(LIMITS.lineLength / 2 - 1) + 'b.';
  expect(await readPairs({ 'a.en': `${line}\n`, 'a.de': 'c\n' })).toEqual([[[line, 'c']]]);
});

it('refuses JSON that nests too deeply', async () => {
  await expect(readPairs({ 'a.json': `{"a":\n${'['.repeat(100_000)}` })).rejects.toThrow(
    'a.json, line 2: it nests more than 64 levels deep',
  );
});

it('refuses by its size a file that must be read whole', async () => {
  const file = {
    ...fileFromText('a.json', '[{"source": "a"}]'),
    size: LIMITS.wholeFileBytes + 1,
    slice: undefined,
  };
  await expect(readCorpus([file])).rejects.toThrow('a.json: it is over 256 MB');
});

it('refuses archives nested too deeply', async () => {
  const nest = (depth) => (depth === 0 ? strToU8('One.\n') : gzipSync(nest(depth - 1)));
  expect(await readPairs({ 'a.gz': nest(3) })).toEqual([[['One.', '']]]);
  await expect(readPairs({ 'a.gz': nest(4) })).rejects.toThrow('nested more than 3 deep');
});

it('refuses an archive that unpacks to far more than text does', async () => {
  const line = `${'a '.repeat(2 ** 15)}\n`;
  const member = gzipSync(strToU8(line.repeat(16)));
  await expect(readPairs({ 'a.gz': Buffer.concat(Array(64).fill(member)) })).rejects.toThrow(
    'it unpacks to more than 400 times its size',
  );
});

it.each([
  [2 ** 30, 'it unpacks to more than 400 times its size'],
  [2, 'the archive is damaged'],
])('refuses a zip whose directory claims %i bytes', async (size, message) => {
  const zip = Buffer.from(zipSync({ 'a.txt': strToU8('One sentence.\n') }));
  zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
  await expect(readPairs({ 'a.zip': zip })).rejects.toThrow(message);
});

it('expands no XML entity of its own', async () => {
  const text = `<!DOCTYPE tmx [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>
    <tmx><tu><tuv xml:lang="en"><seg>&b;</seg></tuv><tuv xml:lang="de"><seg>b</seg></tuv></tu></tmx>`;
  await expect(readPairs({ 'a.tmx': text })).rejects.toThrow(
    'a.tmx, line 2: a & starts no entity that Segue knows',
  );
});

it('cuts a document that is too long to hold, and loses no pair', async () => {
  const documents = await readPairs({ 'a.en': 'a\n'.repeat(10_001), 'a.de': 'b\n'.repeat(10_001) });
  expect(documents.map((pairs) => pairs.length)).toEqual([LIMITS.documentPairs, 1]);
});
