import { readFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { HUB_MODEL, sendHalf, startHub } from '../../testing/hub';
import { marianFiles, withJson } from '../../testing/marian';
import { fixture } from '../../testing/paths';
import { tempLibrary } from '../../testing/temp';
import { concatBytes } from '../base/collections';
import { InputError } from '../base/errors';
import { bytesOf, readSafetensors, safetensorsHeader } from '../formats/safetensors';
import { readStoredModel } from './stored';
import { createModelImportApi } from '../studies/cluster/import-api';
import { createModelsApi } from './api';

const hub = await startHub();
afterAll(hub.close);

let library, api;
beforeEach(() => {
  hub.reset();
  library = tempLibrary();
  api = { ...createModelsApi(library), ...createModelImportApi(library) };
});

const chosen = (files) =>
  Object.entries(files).flatMap(([name, bytes]) =>
    bytes ? { name: `tiny-marian/${name}`, blob: new Blob([bytes]) } : [],
  );
const download = (...rest) => api.downloadModel({ name: HUB_MODEL, origin: hub.origin }, ...rest);
const withConfig = (changes) => withJson('config.json', (json) => ({ ...json, ...changes }));
const without = (name) => ({ ...marianFiles(), [name]: undefined });

function withWeights(change) {
  const files = marianFiles();
  const { tensors } = readSafetensors(files['model.safetensors'], '');
  change(tensors);
  const header = safetensorsHeader(
    [...tensors].map(([name, { shape }]) => ({ name, shape })),
    {},
  );
  return {
    ...files,
    'model.safetensors': concatBytes([header, ...[...tensors.values()].map(({ values }) => bytesOf(values))]),
  };
}

async function expectRefused(attempt, message) {
  const error = await attempt.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(await library.storage.list('models')).toEqual([]);
  expect(await library.storage.sweep()).toBe(0);
}

describe('from the hub', () => {
  test('a model is stored with its languages, a warning and progress, and once only', async () => {
    const progress = [];
    const { models, notes } = await download((report) => progress.push(report));
    expect(models).toMatchObject([
      { name: 'tiny-marian', importedFrom: HUB_MODEL, languages: { source: 'en', target: 'de' } },
    ]);
    expect(notes).toEqual([expect.stringContaining('may drop')]);
    expect(progress.at(-1)).toEqual({ file: 'model.safetensors', received: 165_712, total: 165_712 });
    await api.importModels(chosen(marianFiles()));
    expect(await library.list('models')).toEqual(models);
  });

  test('an unsupported architecture is refused before anything large is fetched', async () => {
    hub.files = withConfig({ model_type: 'm2m_100' });
    await expectRefused(download(), /architecture is “m2m_100”, and Segue reads only Marian/);
    expect(hub.asked).toEqual(['config.json']);
  });

  test('without safetensors it reads pytorch_model.bin, and runs nothing in it', async () => {
    hub.files = {
      ...without('model.safetensors'),
      'pytorch_model.bin': readFileSync(fixture('torch/object.bin')),
    };
    await expectRefused(download(), /pytorch_model.bin: it asks for datetime.date/);
  });

  test.each([
    [
      'a broken connection',
      sendHalf((response) => response.destroy()),
      /model.safetensors broke off|could not be reached/,
    ],
    [
      'a short file',
      (response, bytes) => response.end(bytes.subarray(0, 100_000)),
      /model.safetensors: the file is cut short/,
    ],
    [
      "a network's sign-in page",
      (response) => response.end('<html>Please sign in</html>'),
      /not a safetensors file/,
    ],
    [
      'a failing server',
      (response) => response.writeHead(503).end(),
      /answered 503 when asked for model.safetensors/,
    ],
    [
      'a file that is too large',
      (response) => response.writeHead(200, { 'Content-Length': 2 ** 32 }).write('x'),
      /the limit/,
    ],
  ])('%s', async (_, send, message) => {
    hub.sendWeights = send;
    await expectRefused(download(), message);
  });

  test('cancelling', async () => {
    hub.sendWeights = sendHalf();
    const controller = new AbortController();
    const cancel = ({ file }) => file === 'model.safetensors' && controller.abort();
    await expectRefused(download(cancel, controller.signal), /cancelled. Nothing was stored/);
  });

  test('a wrong name, a wrong mirror, and a server that is down', async () => {
    const { origin } = hub;
    await expectRefused(
      api.downloadModel({ name: 'Example/other', origin }),
      /no public model called Example\/other/,
    );
    for (const name of ['opus-mt-en-fr', '../a', 'a/b/c', 'a/b?c'])
      await expectRefused(api.downloadModel({ name, origin }), /is not a model's name/);
    await expectRefused(
      api.downloadModel({ name: HUB_MODEL, origin: 'mirror' }),
      /is not a mirror's address/,
    );
    const down = await startHub();
    down.close();
    await expectRefused(api.downloadModel({ name: HUB_MODEL, origin: down.origin }), /could not be reached/);
  });
});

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
  });
});
