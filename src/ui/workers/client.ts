/** The page's end of a worker. Comlink alone would leave calls pending for ever when the worker dies. */
import { proxy, wrap } from 'comlink';
import { InputError } from '../../base/errors';
import { carryAbortSignals, lockManager, type Ready } from './protocol';

type Call = (name: string, ...args: unknown[]) => Promise<unknown>;

export type Promised<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

interface Connection {
  worker: Worker;
  ready: Promise<void>;
  call: Call;
  pending: Set<(error: Error) => void>;
}

carryAbortSignals();

/** Comlink keeps an error's name and message, but not its class. */
function revive(error: unknown): unknown {
  return error instanceof Error && error.name === 'InputError' ? new InputError(error.message) : error;
}

/** Starts its worker on the first call, and a fresh one on the first call after it stops. */
export class WorkerClient<Api extends object> {
  readonly api = new Proxy({} as Promised<Api>, {
    get:
      (_, name: string) =>
      (...args: unknown[]) =>
        this.call(name, args),
  });
  private connection?: Connection;

  /** `afterDeath` is called when a worker that had started is gone, however it ended. */
  constructor(
    private readonly spawn: () => Worker,
    private readonly afterDeath?: () => void,
  ) {}

  /** Ends the worker, and rejects its pending calls with `reason`. */
  stop(reason: Error): void {
    this.connection?.worker.terminate();
    this.connection?.pending.forEach((reject) => reject(reason));
    this.connection = undefined;
  }

  private connect(): Connection {
    const worker = this.spawn();
    const died = (cause: string): void => {
      if (this.connection?.worker === worker)
        this.stop(new Error(`A background worker stopped (${cause}). Try again, or reload the page.`));
    };
    const ready = new Promise<void>((resolve) => {
      worker.addEventListener('message', ({ data }: MessageEvent<Partial<Ready>>) => {
        if (!data.ready) return;
        // A killed worker sends no event, but its lock passes to whoever waits for it.
        if (data.lock)
          void lockManager()?.request(data.lock, () => {
            died('the browser ended it');
            this.afterDeath?.();
          });
        resolve();
      });
    });
    worker.addEventListener('error', ({ message }) => died(message || 'its script could not be loaded'));
    return { worker, ready, call: wrap<Call>(worker), pending: new Set() };
  }

  private call(name: string, args: unknown[]): Promise<unknown> {
    const { ready, call, pending } = (this.connection ??= this.connect());
    return new Promise((resolve, reject) => {
      pending.add(reject);
      // Callbacks travel on their own ports, so one can arrive after the result; it is then dropped.
      const whilePending = (callback: (...values: unknown[]) => unknown): unknown =>
        proxy((...values: unknown[]) => (pending.has(reject) ? callback(...values) : undefined));
      const sent = args.map((arg) => (typeof arg === 'function' ? whilePending(arg as () => unknown) : arg));
      ready
        .then(() => call(name, ...sent))
        .finally(() => pending.delete(reject))
        .then(resolve, (error: unknown) => reject(revive(error)));
    });
  }
}
