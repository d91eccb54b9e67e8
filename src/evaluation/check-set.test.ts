import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { modelIn } from '../../testing/weights';
import { testHost } from '../../testing/devices';
import { ROOT } from '../../testing/paths';
import { closeDevice } from '../engine/device';
import { openDevice } from '../engine/open-device';
import { Translator } from '../systems/translator';
import { checkSet } from './check-set';

afterAll(closeDevice);

test('a mirrored set is at chance without context, and solved with it', async () => {
  const items = [
    ['table', 'einen Tisch'],
    ['lamp', 'eine Lampe'],
    ['car', 'ein Auto'],
  ].map(([english, german], answer) => ({
    sourceContext: [`I bought a ${english}.`],
    targetContext: [`Ich kaufte ${german}.`],
    source: 'It was expensive.',
    candidates: ['Er', 'Sie', 'Es'].map((pronoun) => `${pronoun} war teuer.`),
    answer,
    tags: {},
  }));
  await openDevice(testHost, 'wasm', { threads: 1 });
  const file = await modelIn(readFileSync(resolve(ROOT, 'public/models/anaphora-ctx.safetensors')), 'model');
  const check = await checkSet(
    await Translator.load(file),
    { name: 'it', family: 'segue', items },
    async () => {},
  );
  expect(check).toMatchObject({ withoutContext: { hits: 1, count: 3 }, withContext: { hits: 3 } });
});
