import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { segue } from '../../testing/cli';
import { testHost } from '../../testing/devices';
import { MINUTE } from '../../testing/models';
import { tempFolder, tempLibrary } from '../../testing/temp';
import { range } from '../base/collections';
import { closeDevice } from '../engine/device';
import { planModels } from './plan';
import { builtInRecipe } from './recipes';
import { saveCorpus } from '../library/stored/data';
import { MODEL_BLOBS, readStoredModel } from '../models/stored';
import { loadTokeniser } from '../text/load-tokeniser';
import { createEngineApi } from './engine';

const RECIPE = {
  ...builtInRecipe('quickstart'),
  tokeniser: 'paper',
  architecture: { ...MINUTE, vocabulary: 400 },
  training: { steps: 4, batchTokens: 96, validateEvery: 4 },
};
const DOCUMENTS = range(12).map((id) => ({
  id: String(id),
  pairs: [
    { source: '我们喜欢北京大学。', target: "The town, they say, isn't the same." },
    { source: '他们喜欢北京。', target: 'They like the town of Beijing.' },
  ],
}));

async function study(languages) {
  const library = tempLibrary();
  const engine = createEngineApi(library, testHost, { device: 'wasm', threads: 1 });
  const corpus = await saveCorpus(
    library,
    { name: 'Mine', synthetic: true, history: [], languages },
    DOCUMENTS,
  );
  const { id } = await engine.createStudy({ recipe: RECIPE, corpusId: corpus.id });
  return { library, engine, record: await engine.runStudy(id, () => {}) };
}

afterEach(closeDevice);

test("a recipe trains on the papers' preprocessing, and its model file runs in another process", async () => {
  const { library, engine, record } = await study({ source: 'zh', target: 'en' });
  expect(record.status).toBe('finished');
  const [modelId] = record.runs[0].modelIds;
  const tokeniser = loadTokeniser((await readStoredModel(library, modelId)).description.tokeniser);
  const pieces = (text, side) =>
    tokeniser.encode(text, side).map((id) => tokeniser.piece(id).replace(/[ ▁␣]/, ''));
  const [{ source, target }] = DOCUMENTS[0].pairs;
  expect(pieces(source, 'source')).toEqual(['我们', '喜欢', '北京大学', '。']);
  expect(pieces(target, 'target').join(' ')).toBe('the town , they say , isn &apos;t the same .');
  expect(tokeniser.decode(tokeniser.encode(target, 'target'))).toBe(target);

  const file = join(tempFolder(), 'model.safetensors');
  writeFileSync(file, await library.readBytes('models', modelId, MODEL_BLOBS.best));
  const { stdout } = segue(['translate', '--model', file, '--device', 'wasm', '--threads', '1'], {
    input: source,
  });
  expect(stdout).toBe(`${await engine.translate({ modelId, sentences: [source] })}\n`);
});

test("the papers' preprocessing needs the corpus's languages", async () => {
  await expect(study(undefined)).rejects.toThrow(/The languages of “Mine.*” are not known/);
});

test('only a tokeniser other than the default makes other models', () => {
  const ids = (tokeniser) => planModels({ ...RECIPE, tokeniser }, 'corpus', 1).map(({ id }) => id);
  expect(ids('bpe')).toEqual(ids(undefined));
  expect(ids('paper')[0]).not.toBe(ids(undefined)[0]);
});
