import { expose } from 'comlink';
import { afterEach, expect, test, vi } from 'vitest';
import { InputError } from '../../base/errors';
import { WorkerClient } from './client';
import { exposeApi } from './protocol';

vi.mock('comlink', async (original) => ({ ...(await original<object>()), expose: vi.fn() }));
const comlink = await vi.importActual<typeof import('comlink')>('comlink');

const api = {
  async countTo(last: number, onCount: (n: number) => void) {
    for (let n = 1; n <= last; n++) await onCount(n);
    return 'done';
  },
  async refuse() {
    throw new InputError('a.tsv, line 3: no tab');
  },
  untilAborted: (signal: AbortSignal) =>
    new Promise((resolve) => signal.addEventListener('abort', () => resolve('aborted'))),
};

/** A message port stands in for each worker. */
const workers: MessagePort[] = [];
afterEach(() => workers.splice(0).forEach((port) => port.close()));

function createClient() {
  return new WorkerClient<typeof api>(() => {
    const { port1, port2 } = new MessageChannel();
    vi.stubGlobal('self', port2);
    vi.mocked(expose).mockImplementation((exposed) => comlink.expose(exposed, port2));
    exposeApi(api);
    workers.push(port1);
    return Object.assign(port1, { terminate: () => port1.close() }) as unknown as Worker;
  });
}

test('carries callbacks, InputErrors and abort signals', async () => {
  const client = createClient();
  const counts: number[] = [];
  expect(await client.api.countTo(3, (n) => void counts.push(n))).toBe('done');
  expect(counts).toEqual([1, 2, 3]);
  await expect(client.api.refuse()).rejects.toStrictEqual(new InputError('a.tsv, line 3: no tab'));
  expect(await client.api.untilAborted(AbortSignal.timeout(200))).toBe('aborted');
});

test('rejects pending calls when the worker dies, and starts another for the next call', async () => {
  const client = createClient();
  const pending = client.api.untilAborted(new AbortController().signal);
  workers[0].dispatchEvent(Object.assign(new Event('error'), { message: 'out of memory' }));
  await expect(pending).rejects.toThrow(/worker stopped \(out of memory\)/);
  expect(await client.api.countTo(0, () => {})).toBe('done');
  expect(workers).toHaveLength(2);
});
