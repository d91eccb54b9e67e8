/** One file from the hub, resumed where it stopped and checked against its hash. */
import { concatBytes } from '../../base/collections';
import { InputError } from '../../base/errors';
import { fingerprintOf } from '../../base/hash';
import type { InputFile } from '../../formats/input-file';
import { megabytes } from '../../formats/wording';
import { startDigest } from '../weights/digest';
import { Interrupted, Setback, type Attempt, type HubClient } from './client';
import { plainLength, refusal, type RemoteFile } from './revision';

/** Where a model's files lie while they arrive. It outlives the tab or the command. */
export interface Shelf {
  /** What has arrived, which may be nothing. */
  open(key: string): Promise<Omit<InputFile, 'name'>>;
  append(key: string, bytes: Uint8Array): Promise<void>;
  remove(key: string): Promise<void>;
}

/** The most that a closed tab loses. */
const PART_BYTES = 4 * 2 ** 20;

/** By its content too, so that two revisions of a file are never joined. */
export const shelfKey = ({ path, hash }: RemoteFile): string => fingerprintOf([path, hash]);

export class Download {
  private received = 0;
  private size?: number;
  /** Good enough for a progress bar where the size is not known, though it may be that of compressed bytes. */
  private announced?: number;
  private readonly key: string;

  constructor(
    private readonly client: HubClient,
    private readonly model: string,
    private readonly remote: RemoteFile,
    private readonly shelf: Shelf,
    private readonly onProgress: (received: number, size?: number) => void,
  ) {
    this.key = shelfKey(remote);
    this.size = remote.size;
  }

  async run(): Promise<InputFile> {
    const { client, remote, shelf, key } = this;
    // Without a hash, nothing says that what an earlier run left belongs to this file.
    if (!remote.hash) await shelf.remove(key);
    this.advanceTo((await shelf.open(key)).size);
    for (let tries = 0; tries < 2; tries++) {
      await client.persist(
        (attempt) => this.fetchRest(attempt),
        () => this.received,
      );
      const file = { ...(await shelf.open(key)), name: `${this.model}/${remote.path}` };
      if (await this.matches(file)) return file;
      await this.restart();
    }
    throw new Interrupted(
      `${remote.path} arrived twice, and neither time matched its hash. Something between here and ${client.host} alters it.`,
    );
  }

  private advanceTo(received: number): void {
    this.received = received;
    this.onProgress(received, this.size ?? (this.announced && Math.max(this.announced, received)));
  }

  private async restart(): Promise<void> {
    await this.shelf.remove(this.key);
    this.advanceTo(0);
  }

  private async fetchRest(attempt: Attempt): Promise<void> {
    if (this.received >= (this.size ?? Infinity)) return;
    const { client, remote, received } = this;
    const { path } = remote;
    const headers: HeadersInit = received > 0 ? { range: `bytes=${received}-` } : {};
    const response = await attempt.request(remote.url, path, { headers });
    const { status } = response;
    const from = /^bytes (\d+)-/.exec(response.headers.get('content-range') ?? '')?.[1] ?? received;
    if (status === 416 || (status === 206 && Number(from) !== received)) {
      await this.restart();
      throw new Setback(`${client.host} cannot resume ${path}.`);
    }
    if (!response.ok) throw refusal(client, this.model, path, status);
    if (status !== 206) {
      const length = plainLength(response);
      const isPage = response.headers.get('content-type')?.startsWith('text/html');
      if (isPage || (length && this.size !== undefined && length !== this.size))
        throw new Setback(`Something else came in place of ${path}, such as the network's sign-in page.`);
      this.size ??= length;
      this.announced = Number(response.headers.get('content-length')) || undefined;
      // The server ignored the range.
      if (received > 0) await this.restart();
    }
    await this.keep(response, attempt);
  }

  private async keep({ body }: Response, { heard }: Attempt): Promise<void> {
    const brokeOff = (): never => {
      throw new Setback(`The download of ${this.remote.path} broke off after ${megabytes(this.received)}.`);
    };
    const held: Uint8Array[] = [];
    let shelved = this.received;
    const shelve = async (): Promise<void> => {
      if (held.length > 0) await this.shelf.append(this.key, concatBytes(held.splice(0)));
      shelved = this.received;
    };
    try {
      // What runs past its size is no use, and may have no end.
      for (const reader = body?.getReader(); reader && this.received <= (this.size ?? Infinity); heard()) {
        const { done, value } = await reader.read().catch(brokeOff);
        if (done) break;
        held.push(value);
        this.advanceTo(this.received + value.length);
        if (this.received - shelved >= PART_BYTES) await shelve();
      }
    } finally {
      await shelve();
    }
    if (this.received < (this.size ?? 0)) brokeOff();
    this.size ??= this.received;
    this.advanceTo(this.received);
  }

  /** It is read back, so that the shelf is checked too. */
  private async matches(file: InputFile): Promise<boolean> {
    const { hash } = this.remote;
    if (file.size !== this.size) return false;
    if (!hash) return true;
    const isGit = hash.length === 40;
    const digest = await startDigest(isGit ? 'sha1' : 'sha256');
    if (isGit) digest.update(new TextEncoder().encode(`blob ${file.size}\0`));
    try {
      for await (const chunk of file.open()) {
        this.client.throwIfCancelled();
        digest.update(chunk);
      }
    } catch (error) {
      // The library has checksums of its own, and refuses a damaged part.
      if (error instanceof InputError && !(error instanceof Interrupted)) return false;
      throw error;
    }
    return digest.digest('hex') === hash;
  }
}
