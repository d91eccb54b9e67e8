/** What a model makes of a text must not depend on how the text reaches it. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { modelBytes } from '../../testing/weights';
import { segue, segueJson } from '../../testing/cli';
import { testHost } from '../../testing/devices';
import { MINUTE, TOKENISER } from '../../testing/models';
import { jsonLines } from '../../testing/samples';
import { tempFolder, tempLibrary } from '../../testing/temp';
import { Random } from '../base/random';
import { closeDevice } from '../engine/device';
import { elementCount } from '../formats/safetensors';
import { createEngineApi } from '../studies/engine';
import { heldWeights } from '../models/weights/source';
import { parameterShapes } from '../models/model-size';
import { SIZES } from '../library/settings';
import { storeImportedModel } from '../models/stored';

const folder = tempFolder();
const architecture = { ...SIZES.tiny, ...MINUTE, vocabulary: TOKENISER.size };
const random = new Random(1);
/** Large random weights, so that any change in the input shows in the output. */
const file = {
  description: {
    name: 'Random',
    architecture,
    scheme: { kind: 'source', size: 1 },
    tokeniser: TOKENISER.toJSON(),
  },
  weights: heldWeights(
    new Map(
      parameterShapes(architecture).map(({ name, shape }) => [
        name,
        { shape, values: Float32Array.from({ length: elementCount(shape) }, () => 2 * random.next() - 1) },
      ]),
    ),
  ),
};
const model = join(folder, 'model.safetensors');
writeFileSync(model, await modelBytes(file));
const WITH_MODEL = ['--model', model, '--device', 'wasm', '--threads', '1'];

afterAll(closeDevice);

it('a file is translated as the same text is when typed, whatever its encoding, line ends and neighbours', async () => {
  const library = tempLibrary();
  const { id: modelId } = await storeImportedModel(library, file, 'a test');
  const engine = createEngineApi(library, testHost, { device: 'wasm', threads: 1 });
  const documents = [['I bought a lamp.', 'It was big.'], ['It was big.'], ['Größe zählt.']];
  const typed = [];
  for (const sentences of documents)
    typed.push((await engine.translate({ modelId, sentences, beam: 3 })).join('\n'));
  expect(new Set(typed.join('\n').split('\n')).size).toBeGreaterThan(2);

  const text = documents
    .map((sentences) => sentences.map((line) => ` ${line} \t`).join('\r\n'))
    .join('\r\n\r\n');
  const input = Buffer.from(`\ufeff${text}`, 'utf16le');
  expect(segue(['translate', ...WITH_MODEL, '--beam', '3'], { input }).stdout).toBe(
    `${typed.join('\n\n')}\n`,
  );
});

it('an over-long pair keeps its lines in a score file, which reads back to the same result', () => {
  const item = (times) => ({
    source: 'It was big. '.repeat(times),
    candidates: ['Sie', 'Er'].map((pronoun) => `${pronoun} war groß. `.repeat(times)),
    answer: 0,
  });
  const [set, scores] = ['set.jsonl', 'scores'].map((name) => join(folder, name));
  writeFileSync(set, jsonLines([1, 150, 1].map(item)));
  const { correct, ties } = segueJson(['contrastive', set, ...WITH_MODEL, '--out-scores', scores]);
  const written = readFileSync(scores, 'utf8').trimEnd().split('\n').map(Number);
  expect(written).toHaveLength(6);
  expect(written.slice(4)).toEqual(written.slice(0, 2));
  expect(written[2]).toBeGreaterThan(50 * written[0]);
  expect(segueJson(['contrastive', set, '--scores', scores])).toMatchObject({ correct, ties, total: 3 });
});
