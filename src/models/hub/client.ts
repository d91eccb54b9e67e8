/** Requests to the hub that outlast a poor connection. */
import { InputError } from '../../base/errors';

export interface Connection {
  fetch: (url: string, init: RequestInit) => Promise<Response>;
  /** For private and gated models, and a higher rate limit. */
  token?: string;
  /** The pause before each new try. The count starts again whenever a try gets further than any before it. */
  pauseSeconds: readonly number[];
  /** How long a connection may be silent before it counts as dead. */
  silenceSeconds: number;
}

export const DIRECT: Connection = {
  fetch: (url, init) => fetch(url, init),
  pauseSeconds: [0, 1, 2, 4, 8, 15],
  silenceSeconds: 30,
};

/** With no network at all, the user should hear of it at once. */
const RETRIES_BEFORE_CONTACT = 2;
/** The hub counts requests in windows of five minutes. */
const LONGEST_PAUSE_SECONDS = 310;
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];

/** A download that stopped through no fault of the model, so what has arrived is worth keeping. */
export class Interrupted extends InputError {}

/** A fault that may pass. */
export class Setback extends Error {
  constructor(
    message: string,
    readonly askedSeconds?: number,
  ) {
    super(message);
  }
}

/** `RateLimit: "resolvers";r=0;t=55` says that no requests remain for 55 seconds. */
function askedPause({ headers, status }: Response): number | undefined {
  const after = headers.get('retry-after') ?? '';
  const reset = status === 429 ? /;\s*t=(\d+)/.exec(headers.get('ratelimit') ?? '')?.[1] : undefined;
  const seconds = [
    /^\d+$/.test(after) ? Number(after) : (Date.parse(after) - Date.now()) / 1000,
    Number(reset),
  ];
  const given = seconds.filter(Number.isFinite);
  return given.length > 0 ? Math.max(0, ...given) : undefined;
}

/** One try at something. */
export interface Attempt {
  /** Any answer that is not worth another try. `subject` names what was asked for, in messages. */
  request(url: string, subject: string, init?: RequestInit): Promise<Response>;
  /** Puts off the moment at which the connection counts as dead. */
  heard(): void;
}

export class HubClient {
  readonly host: string;
  private reached = false;

  constructor(
    readonly origin: string,
    private readonly connection: Connection,
    private readonly onPause: (seconds: number) => void,
    private readonly signal?: AbortSignal,
  ) {
    this.host = new URL(origin).host;
  }

  throwIfCancelled(): void {
    if (this.signal?.aborted) throw new Interrupted('The download was cancelled.');
  }

  /** Tries `work` until it succeeds or stops getting further. */
  async persist<T>(work: (attempt: Attempt) => Promise<T>, reach = (): number => 0): Promise<T> {
    const { pauseSeconds } = this.connection;
    for (let [failures, furthest] = [0, reach()]; ; failures++) {
      try {
        return await this.attempt(work);
      } catch (error) {
        this.throwIfCancelled();
        if (!(error instanceof Setback)) throw error;
        if (reach() > furthest) [failures, furthest] = [0, reach()];
        const seconds = Math.max(error.askedSeconds ?? 0, pauseSeconds[failures] ?? 0);
        if (seconds > LONGEST_PAUSE_SECONDS)
          throw new Interrupted(
            `${error.message} It asks for a pause of ${Math.ceil(seconds / 60)} minutes.`,
          );
        if (failures >= (this.reached ? pauseSeconds.length : RETRIES_BEFORE_CONTACT))
          throw new Interrupted(`${error.message} Check the connection, and try again.`);
        await this.pause(seconds);
      }
    }
  }

  private async attempt<T>(work: (attempt: Attempt) => Promise<T>): Promise<T> {
    this.throwIfCancelled();
    const controller = new AbortController();
    const stop = (): void => controller.abort();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const heard = (): void => {
      clearTimeout(timer);
      timer = setTimeout(stop, 1000 * this.connection.silenceSeconds);
    };
    const request: Attempt['request'] = (url, subject, init) => {
      heard();
      return this.request(url, subject, { ...init, signal: controller.signal });
    };
    this.signal?.addEventListener('abort', stop);
    try {
      return await work({ request, heard });
    } finally {
      this.signal?.removeEventListener('abort', stop);
      clearTimeout(timer);
      stop();
    }
  }

  private async request(url: string, subject: string, init: RequestInit): Promise<Response> {
    const { token } = this.connection;
    const headers = Object.fromEntries(new Headers(init.headers));
    // `fetch` itself drops the token when it follows a redirect to another origin, such as the hub's file store.
    if (token && new URL(url).origin === new URL(this.origin).origin)
      headers.authorization = `Bearer ${token}`;
    // Segue keeps the model, so the browser's cache need not keep it again.
    const options = { credentials: 'omit', cache: 'no-store', referrerPolicy: 'no-referrer' } as const;
    const response = await this.connection
      .fetch(url, { ...init, ...options, headers })
      .catch((error: unknown) => {
        const code = (error as { cause?: { code?: unknown } }).cause?.code;
        throw new Setback(
          `${this.host} could not be reached${typeof code === 'string' ? ` (${code})` : ''}.`,
        );
      });
    this.reached = true;
    if (!PASSING_STATUSES.includes(response.status)) return response;
    throw new Setback(
      `${this.host} answered ${response.status} when asked for ${subject}.`,
      askedPause(response),
    );
  }

  private pause(seconds: number): Promise<void> {
    if (seconds > 0) this.onPause(seconds);
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.signal?.removeEventListener('abort', wake);
        resolve();
      };
      const timer = setTimeout(wake, this.signal?.aborted ? 0 : 1000 * seconds);
      this.signal?.addEventListener('abort', wake);
    });
  }
}
