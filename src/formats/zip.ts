/** The entries of a zip file, each unpacked only when it is read. The library is loaded only for a zip. */
import type { FileEntry } from '@zip.js/zip.js';
import { collect, concatBytes } from '../base/collections';
import { fileError, InputError, messageOf } from '../base/errors';
import { fileFromBytes, readBytes, type InputFile } from './input-file';

export interface ZipEntry {
  name: string;
  size: number;
  open(): AsyncGenerator<Uint8Array>;
}

const DAMAGED = 'the archive is damaged or cut short';

export async function listZip(file: InputFile): Promise<ZipEntry[]> {
  const zip = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  const { slice, size } = file.slice ? file : fileFromBytes(file.name, await readBytes(file));

  function explain(name: string, error: unknown): unknown {
    if (error instanceof InputError || (error instanceof Error && error.name === 'AbortError')) return error;
    const causes: Record<string, string> = {
      [zip.ERR_ENCRYPTED]: 'it has a password. Unpack it yourself.',
      [zip.ERR_UNSUPPORTED_COMPRESSION]: 'it is compressed with a rare method. Unpack it yourself.',
    };
    return fileError(name, undefined, causes[messageOf(error)] ?? `${DAMAGED} (${messageOf(error)}).`);
  }

  class SliceReader extends zip.Reader<undefined> {
    override size = size;
    override async readUint8Array(start: number, length: number): Promise<Uint8Array> {
      return concatBytes(await collect(slice?.(Math.min(start, size), Math.min(start + length, size)) ?? []));
    }
  }

  async function* bytesOf(entry: FileEntry): AsyncGenerator<Uint8Array> {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const reader = readable.getReader();
    const unpacking = entry.getData(writable);
    // A fault that comes before the first byte leaves the stream open.
    unpacking.catch(() => reader.cancel().catch(() => undefined));
    try {
      for (let step = await reader.read(); !step.done; step = await reader.read()) yield step.value;
      await unpacking;
    } catch (error) {
      throw explain(`${file.name}/${entry.filename}`, error);
    } finally {
      await reader.cancel().catch(() => undefined);
    }
  }

  try {
    // In the zips that fflate writes, ours among them, an entry's two headers differ in a flag.
    const options = { checkCrc32: true, checkLocalDirectory: false, useWebWorkers: false };
    const entries = await new zip.ZipReader(new SliceReader(undefined), options).getEntries();
    return entries
      .filter((entry) => !entry.directory)
      .map((entry) => ({
        name: entry.filename.replaceAll('\\', '/'),
        size: entry.uncompressedSize,
        open: () => bytesOf(entry),
      }));
  } catch (error) {
    throw explain(file.name, error);
  }
}
