/** What both ends of a worker agree on, beyond comlink. */
import { expose, releaseProxy, transferHandlers, type Remote } from 'comlink';
import { newId } from '../../base/hash';

/** A worker's first message. It holds the lock until it dies; insecure origins have no locks. */
export interface Ready {
  ready: true;
  lock?: string;
}

export const lockManager = (): LockManager | undefined =>
  (globalThis.navigator as Partial<Navigator> | undefined)?.locks;

function announce(): void {
  const lock = `worker:${newId()}`;
  const holdForEver = (): Promise<never> => {
    self.postMessage({ ready: true, lock } satisfies Ready);
    return new Promise(() => undefined);
  };
  // Locks are refused where site data is blocked.
  void Promise.resolve(lockManager()?.request(lock, holdForEver))
    .catch(() => undefined)
    .then(() => self.postMessage({ ready: true } satisfies Ready));
}

/** Lets an `AbortSignal` be an argument. The worker sees it abort once it yields to its event loop. */
export function carryAbortSignals(): void {
  transferHandlers.set('abort-signal', {
    canHandle: (value): value is AbortSignal => value instanceof AbortSignal,
    serialize(signal: AbortSignal) {
      const { port1, port2 } = new MessageChannel();
      signal.addEventListener('abort', () => port1.postMessage(null), { once: true });
      return [{ port: port2, aborted: signal.aborted }, [port2]];
    },
    deserialize({ port, aborted }: { port: MessagePort; aborted: boolean }) {
      const controller = new AbortController();
      if (aborted) controller.abort();
      port.onmessage = () => controller.abort();
      return controller.signal;
    },
  });
}

type Method = (...args: unknown[]) => unknown;

/** Serves `api` from this worker. A callback lives as long as the call that it was passed to. */
export function exposeApi(api: object): void {
  carryAbortSignals();
  expose(async (name: string, ...args: unknown[]) => {
    try {
      return await (api as Record<string, Method>)[name](...args);
    } finally {
      for (const arg of args) if (typeof arg === 'function') (arg as Remote<Method>)[releaseProxy]();
    }
  });
  announce();
}
