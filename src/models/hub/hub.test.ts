import { readFileSync } from 'node:fs';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { hangUp, HUB_MODEL, sendHalf, startHub } from '../../../testing/hub';
import { folderOf, marianFiles, withJson } from '../../../testing/marian';
import { fixture } from '../../../testing/paths';
import { safetensorsOf, shardedT5Files, t5Files, t5Tensors } from '../../../testing/t5';
import { tempLibrary } from '../../../testing/temp';
import { sum } from '../../base/collections';
import { InputError } from '../../base/errors';
import { createModelsApi } from '../api';
import { readModelFolder } from '../open-model';
import { storeImportedModel } from '../stored';
import { modelChecksum } from '../weights/model-file';
import { DIRECT } from './client';

const hub = await startHub();
afterAll(hub.close);

const WEIGHTS = 'model.safetensors';
const SIZE = marianFiles()[WEIGHTS].length;
const HALF = SIZE >> 1;
const HASTY = { ...DIRECT, pauseSeconds: [0, 0, 0] };

let library, progress;
beforeEach(() => {
  hub.reset();
  [library, progress] = [tempLibrary(), []];
});

/** Each call has an API of its own, as after a reload. */
const download = ({ name = HUB_MODEL, origin = hub.origin, onProgress, signal, ...connection } = {}) =>
  createModelsApi(library, { ...HASTY, ...connection }).downloadModel(
    { name, origin },
    (report) => (progress.push(report), onProgress?.(report)),
    signal,
  );
const unfinished = () => createModelsApi(library).unfinishedDownloads();

async function expectStored(attempt, files = hub.files) {
  const { models } = await attempt;
  expect(models.map(({ id }) => id)).toEqual([await modelChecksum(await readModelFolder(folderOf(files)))]);
  expect(await unfinished()).toEqual([]);
}

async function expectRefused(attempt, message) {
  const error = await attempt.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(await library.storage.list('models')).toEqual([]);
  expect(await library.storage.sweep()).toBe(0);
}

/** The next answers for the weights; later ones are whole. */
function sendInTurn(...sends) {
  hub.sendWeights = (response, bytes) =>
    sends.length > 0 ? sends.shift()(response, bytes) : response.end(bytes);
}
const flipped = (response, bytes) => response.end(bytes.with(-2, bytes.at(-2) ^ 1));
const status = (code, headers) => (response) =>
  response.writeHead(code, { ...headers, 'Content-Length': 0 }).end();

/** Sends the weights slowly, and cancels once some have arrived. */
function cancelEarly() {
  sendInTurn((response, bytes) => {
    let sent = 0;
    const timer = setInterval(() => response.write(bytes.subarray(sent, (sent += 100))), 20);
    response.on('close', () => clearInterval(timer));
  });
  const controller = new AbortController();
  const onProgress = ({ file, received }) =>
    file === WEIGHTS &&
    received > progress.find((report) => report.file === WEIGHTS).received &&
    controller.abort();
  return expectRefused(download({ onProgress, signal: controller.signal }), /cancelled/);
}

test('a model is stored under its hub name, with a warning and progress over all its files', async () => {
  const { models, notes } = await download({ name: `https://huggingface.co/${HUB_MODEL}` });
  expect(models).toMatchObject([
    { name: 'tiny-marian', importedFrom: HUB_MODEL, languages: { source: 'en', target: 'de' } },
  ]);
  expect(notes).toEqual([expect.stringContaining('may drop')]);
  const total = sum(hub.asked.map((path) => hub.files[path].length));
  expect(new Set(progress.map((report) => report.total))).toEqual(new Set([total]));
  const received = progress.map((report) => report.received);
  expect(received).toEqual(received.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toEqual({ file: WEIGHTS, received: total, total });
});

test('a model that was imported from its folder goes by its hub name once it is fetched', async () => {
  const file = await readModelFolder(folderOf(hub.files));
  const { id } = await storeImportedModel(library, file, 'the folder tiny-marian');
  const { models } = await download();
  expect(models).toMatchObject([{ id, importedFrom: HUB_MODEL }]);
  expect(await library.list('models')).toEqual(models);
});

test('shards are fetched, and counted from the start', async () => {
  hub.files = shardedT5Files();
  await expectStored(download(), t5Files());
  expect(progress[0].total).toBe(progress.at(-1).received);
});

test('all files are of one revision, even if the model is updated meanwhile', async () => {
  hub.files = t5Files();
  const onProgress = () => (hub.files = t5Files({ gated: true }));
  await expectStored(download({ onProgress }), t5Files());
});

describe('before its weights are fetched, a model is refused', () => {
  test.each([
    [
      /architecture is “m2m_100”, and Segue reads only/,
      withJson('config.json', () => ({ model_type: 'm2m_100' })),
    ],
    [/the activation gated-silu/, t5Files({ feed_forward_proj: 'gated-silu' })],
    [
      /too large: its weights take 11.4 GB/,
      t5Files({ vocab_size: 32_128, d_model: 1_024, d_kv: 128, d_ff: 16_384, num_layers: 24, num_heads: 32 }),
    ],
  ])('%s', async (message, files) => {
    hub.files = files;
    await expectRefused(download(), message);
    expect(hub.asked).toEqual(['config.json']);
    expect(await unfinished()).toEqual([]);
  });
});

test('without safetensors it reads pytorch_model.bin, and runs nothing in it', async () => {
  hub.files = {
    ...hub.files,
    [WEIGHTS]: undefined,
    'pytorch_model.bin': readFileSync(fixture('torch/object.bin')),
  };
  await expectRefused(download(), /pytorch_model.bin: it asks for datetime.date/);
});

describe('a download goes on from where it stopped', () => {
  test('after more dropped connections than it has retries, since each got further', async () => {
    sendInTurn(...Array(5).fill(sendHalf(hangUp)));
    await expectStored(download());
    expect(hub.starts.slice(0, 3)).toEqual([0, HALF, HALF + ((SIZE - HALF) >> 1)]);
    expect(hub.starts).toHaveLength(6);
  });

  test('after a connection falls silent', async () => {
    sendInTurn(sendHalf());
    await expectStored(download({ silenceSeconds: 2 }));
    expect(hub.starts).toEqual([0, HALF]);
  });

  test('after a cancel, without the files that it has', async () => {
    await cancelEarly();
    const [{ received, ...request }] = await unfinished();
    expect(request).toEqual({ name: HUB_MODEL, origin: hub.origin });
    [hub.asked, progress] = [[], []];
    await expectStored(download());
    const kept = SIZE - (progress[0].total - received);
    expect(kept).toBeGreaterThan(0);
    expect([hub.asked, hub.starts, progress[0].received]).toEqual([[WEIGHTS], [0, kept], received]);
  });

  test("after a failure, and after a network's sign-in page", async () => {
    sendInTurn(sendHalf(hangUp), ...Array(3).fill(status(503)));
    await expectRefused(download(), /answered 503 when asked for model.safetensors/);
    hub.sendWeights = (response) =>
      response.writeHead(200, { 'Content-Type': 'text/html', 'Content-Length': 7 }).end('Sign in');
    await expectRefused(download(), /sign-in page/);
    hub.sendWeights = undefined;
    await expectStored(download());
    expect(hub.starts.at(-1)).toBe(HALF);
  });
});

describe('a download starts again', () => {
  test('once it is discarded', async () => {
    await cancelEarly();
    await createModelsApi(library).discardDownload(HUB_MODEL);
    expect(await unfinished()).toEqual([]);
    await expectStored(download());
    expect(hub.starts).toEqual([0, 0]);
  });

  test('if the weights on the hub have changed', async () => {
    hub.files = t5Files();
    await cancelEarly();
    const tensors = t5Tensors();
    tensors.get('shared.weight').values[0] = 0.5;
    hub.files[WEIGHTS] = safetensorsOf(tensors);
    await expectStored(download());
    expect(hub.starts).toEqual([0, 0]);
  });

  test('if the server ignores ranges, but not for ever', async () => {
    hub.honoursRanges = false;
    hub.sendWeights = sendHalf(hangUp);
    await expectRefused(download(), /model.safetensors broke off/);
    hub.sendWeights = undefined;
    await expectStored(download());
  });

  test('if what arrived does not match its hash', async () => {
    sendInTurn(flipped);
    await expectStored(download());
    expect(hub.starts).toEqual([0, 0]);
  });
});

test.each([WEIGHTS, 'vocab.json'])('%s is refused if it never matches its hash', async (path) => {
  hub.intercept = (url, response) => url.endsWith(path) && flipped(response, hub.files[path]);
  await expectRefused(download(), new RegExp(`${path} arrived twice, and neither time matched its hash`));
});

describe('when the hub asks for a pause', () => {
  function limitOnce(part, headers) {
    hub.intercept = (url, response) => {
      if (!url.includes(part)) return;
      hub.intercept = undefined;
      status(429, headers)(response);
    };
  }

  test.each([
    ['/api/', { RateLimit: '"api";r=0;t=1' }],
    [WEIGHTS, { 'Retry-After': '1' }],
  ])('for %s, it waits as long and says so', async (part, headers) => {
    limitOnce(part, headers);
    await expectStored(download());
    expect(progress.flatMap(({ pauseSeconds }) => pauseSeconds ?? [])).toEqual([1]);
  });

  test('the wait can be cancelled', async () => {
    limitOnce(WEIGHTS, { RateLimit: '"resolvers";r=0;t=300' });
    const controller = new AbortController();
    const onProgress = ({ pauseSeconds }) => pauseSeconds && setTimeout(() => controller.abort());
    await expectRefused(download({ onProgress, signal: controller.signal }), /cancelled/);
  });

  test('one that is too long is reported', async () => {
    limitOnce(WEIGHTS, { 'Retry-After': new Date(Date.now() + 3_570_000).toUTCString() });
    await expectRefused(download(), /answered 429 .* a pause of 60 minutes/);
  });
});

test('a mirror that serves only files gives one revision, checked and resumed', async () => {
  [hub.hasApi, hub.files] = [false, t5Files()];
  sendInTurn(flipped, sendHalf(hangUp));
  await expectStored(download({ onProgress: () => (hub.files = t5Files({ gated: true })) }), t5Files());
  expect(hub.starts).toEqual([0, 0, t5Files()[WEIGHTS].length >> 1]);
});

test('a token goes to the hub, and not to its file store', async () => {
  await expectStored(download({ token: 'hf_test' }));
  expect(new Set(hub.tokens.hub)).toEqual(new Set(['Bearer hf_test']));
  expect(hub.tokens.store).toEqual([undefined]);
});

test('one model is not downloaded twice at once', async () => {
  let second;
  await expectStored(download({ onProgress: () => (second ??= download().catch(({ message }) => message)) }));
  expect(await second).toMatch(/already being downloaded/);
});

test('a wrong name, a wrong mirror, and a server that is down', async () => {
  await expectRefused(download({ name: 'Example/other' }), /no public model called Example\/other/);
  for (const name of ['opus-mt-en-fr', '../a', 'a/b/c', 'a/b?c'])
    await expectRefused(download({ name }), /is not a model's name/);
  await expectRefused(download({ origin: 'mirror' }), /is not a mirror's address/);
  const down = await startHub();
  down.close();
  await expectRefused(download({ origin: down.origin }), /could not be reached/);
  expect(await unfinished()).toEqual([]);
});
