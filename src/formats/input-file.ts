/** A file as every reader sees it, whether it is on a disk, dropped on the page or inside an archive. */
import { collect, concatBytes, type Stream } from '../base/collections';
import { fileError } from '../base/errors';
import { LIMITS } from './limits';
import { megabytes } from './wording';

export interface InputFile {
  /** With its folders, separated by "/". */
  name: string;
  /** In bytes. For a .gz file, before unpacking. */
  size: number;
  /** The bytes from the start, as often as needed. */
  open(): Stream<Uint8Array>;
  /** The bytes in [start, end), where they can be had without reading the rest. */
  slice?(start: number, end: number): Stream<Uint8Array>;
  /** It lay in a folder or an archive, so it may be left out, and its place in a list means nothing. */
  found?: boolean;
  /** As the user named it. A byte-order mark wins, and without either the text is UTF-8. */
  encoding?: string;
}

const CHUNK_BYTES = 256 * 2 ** 10;

export function fileFromBytes(name: string, bytes: Uint8Array): InputFile {
  function* slice(start: number, end: number): Generator<Uint8Array> {
    for (let at = start; at < end; at += CHUNK_BYTES)
      yield bytes.subarray(at, Math.min(end, at + CHUNK_BYTES));
  }
  return { name, size: bytes.length, open: () => slice(0, bytes.length), slice };
}

export function fileFromText(name: string, text: string): InputFile {
  return fileFromBytes(name, new TextEncoder().encode(text));
}

export function fileFromBlob(name: string, blob: Blob): InputFile {
  async function* slice(start: number, end: number): AsyncGenerator<Uint8Array> {
    for (let at = start; at < end; at += CHUNK_BYTES) {
      const buffer = await blob
        .slice(at, Math.min(end, at + CHUNK_BYTES))
        .arrayBuffer()
        .catch(() => {
          throw fileError(name, undefined, 'it was moved or changed after it was chosen. Choose it again.');
        });
      yield new Uint8Array(buffer);
    }
  }
  return { name, size: blob.size, open: () => slice(0, blob.size), slice };
}

/** The first `length` bytes, or all of a shorter file. */
export async function readStart(file: InputFile, length: number): Promise<Uint8Array> {
  if (file.slice) return concatBytes(await collect(file.slice(0, Math.min(length, file.size))));
  const chunks: Uint8Array[] = [];
  let read = 0;
  for await (const chunk of file.open()) {
    chunks.push(chunk);
    if ((read += chunk.length) >= length) break;
  }
  return concatBytes(chunks).subarray(0, length);
}

export function tooLargeError(file: InputFile): Error {
  const cause = `it is over ${megabytes(LIMITS.wholeFileBytes)}, the limit for a format that is read whole.`;
  return fileError(file.name, undefined, `${cause} Convert it to JSONL, TSV or plain text.`);
}

export async function readBytes(file: InputFile): Promise<Uint8Array> {
  if (file.size > LIMITS.wholeFileBytes) throw tooLargeError(file);
  const bytes = await readStart({ ...file, slice: undefined }, LIMITS.wholeFileBytes + 1);
  if (bytes.length > LIMITS.wholeFileBytes) throw tooLargeError(file);
  return bytes;
}

export function baseName(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1);
}

/** Orders names as people do: "2.xlf" before "10.xlf". */
export const compareNames = new Intl.Collator('en', { numeric: true }).compare;
