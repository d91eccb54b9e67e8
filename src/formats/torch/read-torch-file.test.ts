import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixture } from '../../../testing/paths';
import { InputError } from '../../base/errors';
import { readTorchFile } from './read-torch-file';

/** Made by peers/torch_fixtures.py. */
const read = (name) => readFileSync(fixture(`torch/${name}`));

test.each(['zip.bin', 'protocol-4.bin', 'legacy.bin'])('%s holds what PyTorch saved', (name) => {
  const tensors = readTorchFile(read(name), name);
  const found = [...tensors].map(([key, { shape, values }]) => [key, { shape, values: [...values] }]);
  expect(Object.fromEntries(found)).toEqual(JSON.parse(read('expected.json').toString()));
  expect(tensors.get('tied').values.buffer).toBe(tensors.get('plain').values.buffer);
});

test('a name outside the allow-list is refused', () => {
  expect(() => readTorchFile(read('object.bin'), 'object.bin')).toThrow(
    'object.bin: it asks for datetime.date',
  );
});

test('other files are refused', () => {
  expect(() => readTorchFile(read('expected.json'), 'x')).toThrow('not a PyTorch weights file');
});

test.each(['zip.bin', 'legacy.bin'])('%s, cut anywhere, is refused', (name) => {
  const bytes = read(name);
  for (let length = 20; length < bytes.length - 22; length += 13)
    expect(() => readTorchFile(bytes.subarray(0, length), name)).toThrow('cut short');
});

test.each(['zip.bin', 'legacy.bin'])(
  '%s with a changed byte is read or refused, and never crashes',
  (name) => {
    const original = read(name);
    fc.assert(
      fc.property(fc.nat(1_500), fc.nat(255), (at, byte) => {
        try {
          readTorchFile(new Uint8Array(original).with(at, byte), name);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { numRuns: 500 },
    );
  },
);
