import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT } from '../../testing/paths';
import { tempFolder } from '../../testing/temp';
import { ISOLATION_HEADERS } from '../base/isolation';
import { POLICY_HEADERS } from '../base/security-policy';
import { serveApp, type AppServer } from './server';

const parent = tempFolder();
const app = join(parent, 'dist');
let server: AppServer;
const get = (path: string, method = 'GET') => fetch(`http://127.0.0.1:${server.port}${path}`, { method });

beforeAll(async () => {
  mkdirSync(join(app, 'assets'), { recursive: true });
  writeFileSync(join(app, 'index.html'), 'the app');
  writeFileSync(join(app, 'assets/kernels.wasm'), '');
  writeFileSync(join(parent, 'dist-notes.txt'), 'not the app');
  server = await serveApp(app, 0);
});
afterAll(() => server.close());

test('serves the app isolated, with the headers that static hosts are given', async () => {
  const response = await get('/?from=slides');
  expect(await response.text()).toBe('the app');
  for (const [name, value] of Object.entries({ ...ISOLATION_HEADERS, ...POLICY_HEADERS })) {
    expect(response.headers.get(name)).toBe(value);
    expect(readFileSync(join(ROOT, 'public/_headers'), 'utf8')).toContain(`${name}: ${value}`);
  }
  expect((await get('/assets/kernels.wasm')).headers.get('content-type')).toBe('application/wasm');
});

test.each([
  ['/..%2Fdist-notes.txt', 403],
  ['/absent.js', 404],
  ['/assets', 404],
  ['/%', 400],
  ['/%00', 400],
])('gives nothing at %s', async (path, status) => {
  const response = await get(path);
  expect([response.status, await response.text()]).toEqual([status, '']);
});

test('lets the browser keep only the files whose names hold a hash', async () => {
  expect((await get('/')).headers.get('cache-control')).toBe('no-cache');
  expect((await get('/assets/kernels.wasm')).headers.get('cache-control')).toContain('immutable');
});

test('listens on loopback alone', () => {
  expect(server.address).toBe('127.0.0.1');
});

test('only reads', async () => {
  expect((await get('/', 'PUT')).status).toBe(405);
});

test('says what to do when the port is taken, or the app is not built', async () => {
  await expect(serveApp(app, server.port)).rejects.toThrow(/is in use.*--port/);
  await expect(serveApp(parent, 0)).rejects.toThrow(/npm run build/);
});
