/** Chosen files that are not UTF-8: finding them, and converting them once the user has named their encoding. */
import { concatBytes } from '../../base/collections';
import { InputError } from '../../base/errors';
import { unpackFiles } from '../../formats/archives';
import { blobOf } from '../../formats/blobs';
import { decodeText, EncodingError } from '../../formats/decode';
import { readStart, type InputFile } from '../../formats/input-file';
import { isDocumentation } from '../../formats/sniff';
import { inputFiles, type ChosenFile } from './files';

/** So that a large file opens at once. A fault further on is met by its reader. */
const CHECKED_BYTES = 8 * 2 ** 20;
const SAMPLE = { lines: 4, bytes: 240, before: 60 };

export interface UndecodedFile {
  /** With the archive that it is in, if any. */
  name: string;
  /** A few lines in which the encoding shows. */
  sample: Uint8Array;
}

/** False for any other fault too, which the file's reader will explain. */
async function needsEncoding(file: InputFile): Promise<boolean> {
  let length = 0;
  try {
    for await (const piece of decodeText(file)) if ((length += piece.length) > CHECKED_BYTES / 4) break;
    return false;
  } catch (error) {
    return error instanceof EncodingError;
  }
}

function sampleOf(bytes: Uint8Array): Uint8Array {
  // UTF-16 cannot be cut at a line feed's byte.
  if (bytes.subarray(0, SAMPLE.bytes).includes(0)) return bytes.slice(0, 2 * SAMPLE.bytes);
  const lines: Uint8Array[] = [];
  for (let at = 0; at < bytes.length && lines.length < SAMPLE.lines; at++) {
    if (bytes[at] < 128) continue;
    const start = Math.max(bytes.lastIndexOf(10, at) + 1, at - SAMPLE.before);
    const end = bytes.indexOf(10, at) + 1 || bytes.length;
    lines.push(bytes.subarray(start, Math.min(end - 1, start + SAMPLE.bytes)), Uint8Array.of(10));
    at = end - 1;
  }
  return concatBytes(lines);
}

export async function findUndecoded(files: ChosenFile[]): Promise<UndecodedFile[]> {
  const all = await unpackFiles(inputFiles(files)).catch((error: unknown) => {
    if (error instanceof InputError) return [];
    throw error;
  });
  const found: UndecodedFile[] = [];
  for (const file of all)
    if (!isDocumentation(file, all) && (await needsEncoding(file)))
      found.push({ name: file.name, sample: sampleOf(await readStart(file, CHECKED_BYTES)) });
  return found;
}

/** The same files in UTF-8, given `encodings` by name. An archive that holds such a file is unpacked. */
export async function convertFiles(
  files: ChosenFile[],
  encodings: Record<string, string>,
): Promise<ChosenFile[]> {
  const converted: ChosenFile[] = [];
  for (const chosen of files) {
    const inside = await unpackFiles(inputFiles([chosen]));
    if (!inside.some(({ name }) => Object.hasOwn(encodings, name))) {
      converted.push(chosen);
      continue;
    }
    for (const file of inside) {
      const encoding = Object.hasOwn(encodings, file.name) ? encodings[file.name] : undefined;
      const blob = await blobOf(encoding ? decodeText({ ...file, encoding }) : file.open());
      // The mark keeps any encoding that is named later from being applied again.
      converted.push({ name: file.name, blob: encoding ? new Blob(['\ufeff', blob]) : blob });
    }
  }
  return converted;
}
