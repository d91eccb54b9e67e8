/** Downloads files whose hashes are known, over a connection that may fail. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import ky, { HTTPError } from 'ky';
import { concatBytes, range, sum } from '../../base/collections';
import { InputError } from '../../base/errors';
import { baseName, fileFromBytes, type InputFile } from '../../formats/input-file';
import type { Watch } from './common';

export interface PinnedFile {
  url: string;
  bytes: number;
  sha256: string;
}

const PARALLEL_DOWNLOADS = 4;

/** Asks again after a 429, a 5xx or no answer: when the server says to, or else after ever longer waits. */
const patiently = ky.create({
  credentials: 'omit',
  timeout: 60_000,
  retry: { limit: 4, maxRetryAfter: 60_000, retryOnTimeout: true },
});

/** Stops soon after `bytes`, however much the server sends. */
async function download({ url, bytes }: PinnedFile, signal?: AbortSignal): Promise<Uint8Array> {
  const reader = (await patiently(url, { signal })).body?.getReader();
  const chunks: Uint8Array[] = [];
  for (let size = 0; reader && size <= bytes;) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    size += value.length;
  }
  await reader?.cancel();
  return concatBytes(chunks);
}

async function fetchPinned(file: PinnedFile, signal?: AbortSignal): Promise<Uint8Array> {
  const bytes = await download(file, signal).catch((error: unknown) => {
    signal?.throwIfAborted();
    throw new InputError(
      error instanceof HTTPError
        ? `${file.url}: the server answered ${error.response.status}.`
        : `${file.url} could not be downloaded. Check the connection.`,
    );
  });
  if (bytesToHex(sha256(bytes)) !== file.sha256)
    throw new InputError(
      `${file.url} is not the file that was pinned (its SHA-256 differs), so nothing was stored.`,
    );
  return bytes;
}

export class PinnedDownloads {
  /** By hash: the files of downloads that failed or were cancelled, which the next attempt starts from. */
  private readonly arrived = new Map<string, Uint8Array>();

  async fetchAll(files: readonly PinnedFile[], ...[onProgress, signal]: Watch): Promise<InputFile[]> {
    const fetched: InputFile[] = [];
    const queue = [...files.entries()];
    const total = sum(files.map((file) => file.bytes));
    let done = 0;
    const work = async (): Promise<void> => {
      for (let next = queue.shift(); next; next = queue.shift()) {
        const [index, file] = next;
        const bytes = this.arrived.get(file.sha256) ?? (await fetchPinned(file, signal));
        this.arrived.set(file.sha256, bytes);
        fetched[index] = fileFromBytes(baseName(file.url), bytes);
        done += file.bytes;
        onProgress?.(done / total);
      }
    };
    const outcomes = await Promise.allSettled(
      range(PARALLEL_DOWNLOADS).map(() => work().finally(() => (queue.length = 0))),
    );
    const failure: unknown = outcomes.find((outcome) => outcome.status === 'rejected')?.reason;
    if (failure instanceof InputError && done > 0)
      failure.message += ' Try again: the files that have arrived are kept while this page is open.';
    if (failure) throw failure;
    for (const file of files) this.arrived.delete(file.sha256);
    return fetched;
  }
}
