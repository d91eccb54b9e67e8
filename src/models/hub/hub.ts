/** A model on the Hugging Face hub, as a folder whose files are downloaded when they are read. */
import { concatBytes } from '../../base/collections';
import { InputError } from '../../base/errors';
import { excerpt, megabytes } from '../../formats/wording';
import { fileFromBytes } from '../../formats/input-file';
import { CONFIG } from '../weights/transformers-folder';
import { modelFolder, type ModelFolder } from '../weights/model-folder';

const HUB = 'https://huggingface.co';
const REPORT_INTERVAL_MS = 100;

export interface HubRequest {
  /** "Helsinki-NLP/opus-mt-en-fr", or the address of its page. */
  name: string;
  /** A mirror of the hub. */
  origin?: string;
}

export interface DownloadProgress {
  file: string;
  received: number;
  /** Where the server tells. */
  total?: number;
}

function hubModelName(typed: string): string {
  const name = /^(?:https:\/\/huggingface\.co\/)?(\w[\w.-]*\/\w[\w.-]*)(?:\/|\/tree\/main\/?)?$/.exec(
    typed.trim(),
  )?.[1];
  if (name) return name;
  throw new InputError(
    `${excerpt(typed, 60)} is not a model's name. Write it like Helsinki-NLP/opus-mt-en-fr.`,
  );
}

function originOf(typed: string): string {
  if (/^https?:\/\/[^/?#@]+(\/[^?#]*)?$/.test(typed) && URL.canParse(typed)) return typed.replace(/\/+$/, '');
  throw new InputError(`${excerpt(typed, 60)} is not a mirror's address. Write it like ${HUB}.`);
}

export function hubFolder(
  request: HubRequest,
  onProgress?: (progress: DownloadProgress) => void,
  signal?: AbortSignal,
): ModelFolder {
  const name = hubModelName(request.name);
  const origin = originOf(request.origin?.trim() || HUB);
  const { host } = new URL(origin);

  function fail(message: string): never {
    throw new InputError(`${signal?.aborted ? 'The download was cancelled.' : message} Nothing was stored.`);
  }

  async function readBody(file: string, { body, headers }: Response): Promise<Uint8Array> {
    const total = Number(headers.get('content-length')) || undefined;
    const chunks: Uint8Array[] = [];
    let [received, reportedAt] = [0, -Infinity];
    const brokeOff = (): never =>
      fail(`The download of ${file} broke off after ${megabytes(received)}. Try again.`);
    for (const reader = body?.getReader(); reader;) {
      const { done, value } = await reader.read().catch(brokeOff);
      if (done) break;
      chunks.push(value);
      if (Math.max((received += value.length), total ?? 0) > 2 ** 31) {
        await reader.cancel();
        fail(`${file} is over the limit for a download.`);
      }
      if (performance.now() - reportedAt < REPORT_INTERVAL_MS) continue;
      reportedAt = performance.now();
      // Of a compressed answer, the length is that of the compressed bytes.
      onProgress?.({ file, received, total: total && Math.max(total, received) });
    }
    if (received < (total ?? 0) && !headers.has('content-encoding')) brokeOff();
    onProgress?.({ file, received, total: received });
    return concatBytes(chunks);
  }

  async function read(file: string): Promise<Uint8Array | undefined> {
    // The library keeps the model, so the browser's cache need not keep it again.
    const options = {
      signal,
      credentials: 'omit',
      cache: 'no-store',
      referrerPolicy: 'no-referrer',
    } as const;
    const response = await fetch(`${origin}/${name}/resolve/main/${file}`, options).catch(() =>
      fail(`${host} could not be reached. Check the connection, and try again.`),
    );
    if (response.ok) return readBody(file, response);
    await response.body?.cancel();
    const { status } = response;
    if (status === 404 && file !== CONFIG) return undefined;
    if ([401, 403, 404].includes(status))
      fail(
        `${host} has no public model called ${name}, or does not give it out (${status}). Check the name.`,
      );
    return fail(`${host} answered ${status} when asked for ${file}. Try again later.`);
  }

  const fetched = new Map<string, Uint8Array | undefined>();
  return modelFolder(name, async (file) => {
    if (!fetched.has(file)) fetched.set(file, await read(file));
    const bytes = fetched.get(file);
    return bytes && fileFromBytes(`${name}/${file}`, bytes);
  });
}
