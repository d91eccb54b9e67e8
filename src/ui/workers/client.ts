/** The page's end of a worker. Comlink alone would leave calls pending for ever when the worker dies. */
import { proxy, wrap } from 'comlink';
import { InputError } from '../../base/errors';
import { carryAbortSignals, READY } from './protocol';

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

  constructor(private readonly spawn: () => Worker) {}

  /** Ends the worker, and rejects its pending calls with `reason`. */
  stop(reason: Error): void {
    this.connection?.worker.terminate();
    this.connection?.pending.forEach((reject) => reject(reason));
    this.connection = undefined;
  }

  private connect(): Connection {
    const worker = this.spawn();
    const ready = new Promise<void>((resolve) => {
      worker.addEventListener('message', ({ data }) => data === READY && resolve());
    });
    worker.addEventListener('error', ({ message }) => {
      if (this.connection?.worker !== worker) return;
      const cause = message || 'its script could not be loaded';
      this.stop(new Error(`A background worker stopped (${cause}). Try again, or reload the page.`));
    });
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
