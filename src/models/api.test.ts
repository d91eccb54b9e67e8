import { unzipSync, zipSync } from 'fflate';
import { beforeEach, describe, expect, test } from 'vitest';
import { marianFiles, withJson } from '../../testing/marian';
import { jsonBytes, safetensorsOf } from '../../testing/t5';
import { tempLibrary } from '../../testing/temp';
import { collect, concatBytes } from '../base/collections';
import { InputError } from '../base/errors';
import { readSafetensors } from '../formats/safetensors';
import { createBundleApi } from '../library/bundle/api';
import { chooseDirection } from './directions';
import { checkStoredModel, readStoredModel, storedModelFile } from './stored';
import { createModelImportApi } from '../studies/cluster/import-api';
import { createModelsApi } from './api';

let library, api;
beforeEach(() => {
  library = tempLibrary();
  api = { ...createModelsApi(library), ...createModelImportApi(library) };
});

const chosen = (files) =>
  Object.entries(files).flatMap(([name, bytes]) =>
    bytes ? { name: `tiny-marian/${name}`, blob: new Blob([bytes]) } : [],
  );
const withConfig = (changes) => withJson('config.json', (json) => ({ ...json, ...changes }));
const without = (name) => ({ ...marianFiles(), [name]: undefined });

function withWeights(change) {
  const files = marianFiles();
  const { tensors } = readSafetensors(files['model.safetensors'], '');
  change(tensors);
  return { ...files, 'model.safetensors': safetensorsOf(tensors) };
}

async function expectRefused(attempt, message) {
  const error = await attempt.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(await library.storage.list('models')).toEqual([]);
  expect(await library.storage.sweep()).toBe(0);
}

describe('from a folder', () => {
  const vocabulary = (change) =>
    withJson('vocab.json', (json) => Object.fromEntries(change(Object.entries(json))));
  const filled = (shape, value) => ({ shape, values: new Float32Array(shape[0] * shape[1]).fill(value) });

  test.each([
    [/the activation gelu/, withConfig({ activation_function: 'gelu' })],
    [/separate source and target vocabularies/, withConfig({ share_encoder_decoder_embeddings: false })],
    [/config.json: d_model is not valid/, withConfig({ d_model: 'wide' })],
    [
      /encoder.0.feedForward.inner.weight is \[40, 24\], not \[48, 24\]/,
      withConfig({ encoder_ffn_dim: 48, decoder_ffn_dim: 48 }),
    ],
    [/they have more decoder layers/, withConfig({ decoder_layers: 2 })],
    [/lack the tensor model.decoder.layers.3/, withConfig({ decoder_layers: 4 })],
    [/has no <sep>/, withConfig({ segue_scheme: { kind: 'source', size: 1 } })],
    [/it has 349 tokens, and the model 348/, vocabulary((entries) => [...entries, ['more', 348]])],
    [/ids repeat or skip/, vocabulary((entries) => entries.map(([piece, id]) => [piece, id === 9 ? 8 : id]))],
    [
      /<\/s> should have the id 0/,
      vocabulary((entries) => entries.map(([piece, id]) => [piece, (id + 1) % 348])),
    ],
    [
      /from different models/,
      vocabulary((entries) =>
        entries.map(([piece, id]) => [piece[0] === '<' ? piece : `${piece}${id}!`, id]),
      ),
    ],
    [/target.spm is missing/, without('target.spm')],
    [
      /source.spm: this is not a whole SentencePiece model/,
      { ...marianFiles(), 'source.spm': new Uint8Array(9) },
    ],
    [/neither model.safetensors nor pytorch_model.bin/, without('model.safetensors')],
    [
      /git lfs pull/,
      { ...marianFiles(), 'model.safetensors': 'version https://git-lfs.github.com/spec/v1\n' },
    ],
    [/not a model/, without('config.json')],
    [
      /learnt position/,
      withWeights((tensors) => tensors.set('model.encoder.embed_positions.weight', filled([8, 24], 0))),
    ],
    [
      /embedding holds NaN/,
      withWeights((tensors) => tensors.set('model.shared.weight', filled([348, 24], NaN))),
    ],
  ])('refused: %s', (message, files) => expectRefused(api.importModels(chosen(files)), message));

  test('a tied head that differs on disk is ignored, and the same model is stored only once', async () => {
    const { models } = await api.importModels(chosen(marianFiles()));
    await api.importModels(
      chosen(withWeights((tensors) => tensors.set('lm_head.weight', filled([348, 24], 1)))),
    );
    expect(await library.list('models')).toEqual(models);
  });

  test.each([
    ['en', 'ROMANCE', undefined],
    ['en', 'zho', '>>cmn_Hans<<'],
    ['mul', 'mul', undefined],
  ])('from %s to %s, tags are directions', async (source_lang, target_lang, byDefault) => {
    const tags = { 20: '>>fra<<', 21: '>>cmn_Hans<<', 22: '>>cmn_Hant<<' };
    const files = {
      ...vocabulary((entries) => entries.map(([piece, id]) => [tags[id] ?? piece, id])),
      'tokenizer_config.json': jsonBytes({ source_lang, target_lang }),
    };
    const [model] = (await api.importModels(chosen(files))).models;
    const tagFor = (target) => chooseDirection(model, { source: 'en', target }).prefix;
    expect(['fr', 'zh', 'zh-Hant'].map(tagFor)).toEqual(Object.values(tags));
    if (byDefault) expect(chooseDirection(model).prefix).toBe(byDefault);
    else expect(() => chooseDirection(model)).toThrow('Choose the languages');
  });

  test('a token that was added to the tokeniser is cut out whole', async () => {
    const files = withJson('tokenizer_config.json', (json) => ({
      ...json,
      added_tokens_decoder: { 11: { content: '▁the' } },
    }));
    const { models } = await api.importModels(chosen(files));
    expect((await readStoredModel(library, models[0].id)).description.tokeniser.added).toEqual([11]);
  });

  test.each([
    ['segue', 'model.safetensors'],
    ['hugging-face', 'tiny-marian.zip'],
  ])('exported as %s, it comes back as the same model', async (format, name) => {
    const { models } = await api.importModels([
      { name: 'tiny-marian.zip', blob: new Blob([zipSync(marianFiles())]) },
    ]);
    const blob = await api.exportModel(models[0].id, format);
    const again = await createModelImportApi(tempLibrary()).importModels([{ name, blob }]);
    expect(again.models[0].id).toBe(models[0].id);
  });

  test('the exported weights have the names and values that transformers saved', async () => {
    const { models } = await api.importModels(chosen(marianFiles()));
    const files = unzipSync(
      new Uint8Array(await (await api.exportModel(models[0].id, 'hugging-face')).arrayBuffer()),
    );
    const tensors = (from) => Object.fromEntries(readSafetensors(from['model.safetensors'], '').tensors);
    expect(tensors(files)).toEqual(tensors(marianFiles()));
    expect(JSON.parse(Buffer.from(files['generation_config.json'])).renormalize_logits).toBe(true);
  });
});

test('a stored model with one bit flipped leaves by no route, and importing it again mends it', async () => {
  const [model] = (await api.importModels(chosen(marianFiles()))).models;
  const good = await library.readBytes('models', model.id, 'model');
  await library.save('models', model, { model: [good.with(-2, good.at(-2) ^ 1)] });
  const damage = /does not match its checksum/;
  await expect(collect((await readStoredModel(library, model.id)).weights)).rejects.toThrow(damage);
  await expect(storedModelFile(library, model.id).next()).rejects.toThrow(damage);
  for (const format of ['segue', 'hugging-face'])
    await expect(api.exportModel(model.id, format)).rejects.toThrow(damage);
  const { backUp } = createBundleApi(library, (id) => checkStoredModel(library, id));
  await expect(backUp({ kind: 'backup', name: 'All' }, () => {})).rejects.toThrow(damage);
  await api.importModels(chosen(marianFiles()));
  expect(concatBytes(await collect(storedModelFile(library, model.id)))).toEqual(good);
});
