/** A model on the Hugging Face hub, as a folder whose files are downloaded when they are opened. */
import { sum } from '../../base/collections';
import type { InputFile } from '../../formats/input-file';
import type { NamedTensor } from '../../formats/safetensors';
import { readModelFolder } from '../open-model';
import type { ModelFile } from '../weights/model-file';
import { modelFolder, type ModelFolder } from '../weights/model-folder';
import { CONFIG, PYTORCH, SAFETENSORS, SHARD_INDEX, TOKENISER_CONFIG } from '../weights/transformers-folder';
import { HubClient, Interrupted, type Connection } from './client';
import { Download, shelfKey, type Shelf } from './download';
import type { HubRequest } from './names';
import { openRevision, type RemoteFile } from './revision';

export type { HubRequest };

export interface DownloadProgress {
  /** The one that is arriving now. */
  file: string;
  /** Bytes of all the model's files, with those that an earlier try left. */
  received: number;
  /** Unknown only at first, and only on a mirror that cannot list its files. */
  total?: number;
  /** Set during a pause before the next try. */
  pauseSeconds?: number;
}

export interface DownloadOptions {
  shelf: Shelf;
  connection: Connection;
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

export interface HubModel {
  /** Its weights are read from the shelf. */
  model: ModelFile;
  /** For any further files of the same revision. */
  folder: ModelFolder;
  /** The shelf's key for each file that has arrived, by path. */
  arrived: ReadonlyMap<string, string>;
}

const REPORT_INTERVAL_MS = 100;

/** The files that reading the model will open, so that the total is known from the start. */
function expectedFiles(listed: RemoteFile[]): RemoteFile[] {
  const firstOf = (...paths: string[]): string | undefined =>
    paths.find((path) => listed.some((file) => file.path === path));
  const weights = firstOf(SAFETENSORS, SHARD_INDEX, PYTORCH);
  const tokeniser = firstOf('source.spm')
    ? ['source.spm', 'target.spm', 'vocab.json']
    : [firstOf('tokenizer.json', 'spiece.model')];
  const paths = [CONFIG, TOKENISER_CONFIG, ...tokeniser, weights];
  const isShard = (path: string): boolean =>
    weights === SHARD_INDEX && /^model-\d+-of-\d+\.safetensors$/.test(path);
  return listed.filter(({ path }) => paths.includes(path) || isShard(path));
}

/** Sums the files' progress, and reports it at a pace that a page can draw. */
class Tally {
  private readonly files = new Map<string, { received: number; size?: number }>();
  private current = CONFIG;
  private reportedAt = -Infinity;

  constructor(private readonly onProgress: DownloadOptions['onProgress']) {}

  expect({ path, size }: RemoteFile, received: number): void {
    this.files.set(path, { received, size });
  }

  update(path: string, received: number, size?: number): void {
    this.files.set(path, { received, size });
    const due =
      path !== this.current || received === size || performance.now() - this.reportedAt > REPORT_INTERVAL_MS;
    this.current = path;
    if (due) this.report();
  }

  report(pauseSeconds?: number): void {
    const files = [...this.files.values()];
    this.reportedAt = pauseSeconds ? -Infinity : performance.now();
    this.onProgress?.({
      file: this.current,
      received: sum(files.map(({ received }) => received)),
      total: sum(files.map(({ size }) => size ?? NaN)) || undefined,
      ...(pauseSeconds && { pauseSeconds }),
    });
  }
}

/**
 * Fetches the files of one revision as reading the model calls for them, so a model that cannot run is refused from
 * its configuration. The files of a refused model leave the shelf; after an interruption they stay.
 */
export async function fetchModel(
  { name, origin }: Required<HubRequest>,
  { shelf, connection, onProgress, signal }: DownloadOptions,
): Promise<HubModel> {
  const tally = new Tally(onProgress);
  const client = new HubClient(origin, connection, (seconds) => tally.report(seconds), signal);
  const revision = await openRevision(client, name);
  for (const file of expectedFiles(revision.listed))
    tally.expect(file, (await shelf.open(shelfKey(file))).size);

  const arrived = new Map<string, string>();
  async function download(path: string): Promise<InputFile | undefined> {
    const remote = await revision.find(path);
    if (!remote) return undefined;
    const file = await new Download(client, name, remote, shelf, (...counts) =>
      tally.update(path, ...counts),
    ).run();
    arrived.set(path, shelfKey(remote));
    return file;
  }
  const opened = new Map<string, InputFile | undefined>();
  const folder = modelFolder(name, async (path) => {
    if (!opened.has(path)) opened.set(path, await download(path));
    return opened.get(path);
  });

  try {
    const { description, weights } = await readModelFolder(folder);
    async function* untilCancelled(): AsyncGenerator<[string, NamedTensor]> {
      for await (const tensor of weights) {
        client.throwIfCancelled();
        yield tensor;
      }
    }
    const model = {
      description,
      weights: { shapes: weights.shapes, [Symbol.asyncIterator]: untilCancelled },
    };
    return { model, folder, arrived };
  } catch (error) {
    if (!(error instanceof Interrupted)) for (const key of arrived.values()) await shelf.remove(key);
    throw error;
  }
}
