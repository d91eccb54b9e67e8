import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { CLI } from '../../testing/cli';
import { hangUp, listen, sendHalf, startHub } from '../../testing/hub';
import { t5Files } from '../../testing/t5';
import { tempFolder } from '../../testing/temp';

const NAME = 'Example/tiny-t5';
const hub = await startHub(NAME, t5Files);
afterAll(hub.close);

let folder;
beforeEach(() => {
  hub.reset();
  folder = tempFolder();
});

/** Not `segue()`, which would block the hub. Only this test's settings reach the command. */
const run = (args, env) =>
  promisify(execFile)(process.execPath, [CLI, ...args], {
    cwd: folder,
    env: { HF_ENDPOINT: hub.origin, SEGUE_CACHE: join(folder, 'cache'), ...env },
  });
const download = (env) => run(['model', 'download', NAME, '--out', 'model'], env);
const convert = (name, out = 'm.safetensors') => run(['model', 'convert', name, '--out', out, '--json']);
const refuse = (response) => response.writeHead(403, { 'Content-Length': 0 }).end();
const downloaded = () =>
  Object.fromEntries(
    readdirSync(join(folder, 'model')).map((name) => [
      name,
      new Uint8Array(readFileSync(join(folder, 'model', name))),
    ]),
  );

test('a broken download makes no folder; run again, it resumes and keeps the files as they are', async () => {
  hub.sendWeights = (response, bytes) =>
    hub.starts.length > 1 ? refuse(response) : sendHalf(hangUp)(response, bytes);
  await expect(download()).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/error: .* the same command goes on from there.\n$/),
  });
  expect(readdirSync(folder)).toEqual(['model.segue-download']);
  hub.reset();
  expect((await download()).stdout).toMatch(/^tiny-t5 \(en-de en-fr, .*\) is in model\n$/);
  expect(hub.starts).toEqual([hub.files['model.safetensors'].length >> 1]);
  expect(readdirSync(folder)).toEqual(['model']);
  expect(downloaded()).toEqual(hub.files);
});

test('a failed optional file does not discard the weights', async () => {
  hub.intercept = (url, response) => url.endsWith('generation_config.json') && refuse(response);
  expect((await download()).stderr).toContain('warning: generation_config.json is left out');
  expect(downloaded()).toEqual({ ...hub.files, 'generation_config.json': undefined });
});

test('a refused model leaves nothing', async () => {
  hub.files = t5Files({ model_type: 'bart' });
  await expect(download()).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining('“bart”') });
  expect(readdirSync(folder)).toEqual([]);
});

test('a proxy and a token are used', async () => {
  let relayed = 0;
  const proxy = await listen(({ url, method, headers }, response) => {
    relayed++;
    request(url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    ).end();
  });
  await download({ HTTP_PROXY: proxy.origin, HF_TOKEN: 'hf_test\n' }).finally(proxy.close);
  expect(relayed).toBe(hub.tokens.hub.length + hub.tokens.store.length);
  expect(new Set(hub.tokens.hub)).toEqual(new Set(['Bearer hf_test']));
  expect(hub.tokens.store).toEqual([undefined]);
});

test('a hub name is fetched once, even by two commands at once, and then needs no network', async () => {
  await Promise.all([convert(NAME, 'a'), convert(NAME, 'b')]);
  expect(hub.starts).toEqual([0]);
  hub.reset();
  expect(JSON.parse((await convert(NAME)).stdout)).toMatchObject({
    name: 'tiny-t5',
    architecture: { family: 't5' },
  });
  expect(hub.tokens.hub).toEqual([]);
});

test.each(['runs/best', 'typo/model.safetensors'])(
  'the mistyped path %s is not sent to the hub',
  async (path) => {
    mkdirSync(join(folder, 'runs'));
    await expect(convert(path)).rejects.toMatchObject({
      stderr: expect.stringContaining('no such file or folder'),
    });
    expect(hub.tokens.hub).toEqual([]);
  },
);
