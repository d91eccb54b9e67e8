/**
 * Bytes to text, as a stream: by the byte-order mark or the encoding that the user named, and else as UTF-8.
 * A byte that fits no character is refused, never replaced.
 */
import { concatBytes } from '../base/collections';
import { fileError, InputError } from '../base/errors';
import { tooLargeError, type InputFile } from './input-file';
import { LIMITS } from './limits';

const PIECE_BYTES = 64 * 2 ** 10;

/** The file holds something other than text. */
export class NotTextError extends InputError {}

/** The file is text, but not in the encoding that it was read in. */
export class EncodingError extends InputError {}

const ENCODING_ADVICE =
  'Save the file as UTF-8, or name its encoding (on the command line, with --encoding FILE=NAME, or --encoding NAME only if every input is in it).';

/* eslint-disable no-control-regex -- these are the first bytes of binary files */
const BINARY_FORMATS: [signature: RegExp, advice: string][] = [
  [/^%PDF-/, 'it is a PDF. Save its text as a plain text file.'],
  [/^\xd0\xcf\x11\xe0/, 'it is an old Office file. Save it as .xlsx, CSV or plain text.'],
  [
    /^(BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!.\x07|\x28\xb5\x2f\xfd|.{257}ustar)/s,
    'it is an archive other than .gz or .zip. Unpack it first.',
  ],
  [/^PAR1\x15/, 'it is a Parquet file. Save it as JSONL or CSV.'],
  [/^(\xff\xfe\0\0|\0\0\xfe\xff)/, 'it is in UTF-32. Save it as UTF-8.'],
];
/** Every second byte of Latin, Greek, Cyrillic, Hebrew and Arabic text is small. */
const UNMARKED_UTF_16 = /^(?:[^\0][\0-\x06]){3}|^(?:[\0-\x06][^\0]){3}/;
/* eslint-enable no-control-regex */

function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8';
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : undefined;
}

/** Control bytes are valid UTF-8, so the decoder would let these files through. */
function refuseBinary(file: InputFile, start: Uint8Array, encoding: string): void {
  const signature = String.fromCharCode(...start.subarray(0, 512));
  const advice = BINARY_FORMATS.find(([pattern]) => pattern.test(signature))?.[1];
  if (advice) throw new NotTextError(`${file.name}: ${advice}`);
  const controls = start.subarray(0, 512).filter((byte) => byte < 9).length;
  if (
    markedEncoding(start) ||
    encoding.startsWith('utf-16') ||
    controls <= Math.max(1, signature.length / 100)
  )
    return;
  if (UNMARKED_UTF_16.test(signature))
    throw new EncodingError(
      `${file.name}: it seems to be UTF-16 without a byte-order mark. ${ENCODING_ADVICE}`,
    );
  throw new NotTextError(`${file.name}: it is not text.`);
}

/** The file in pieces that are not small, bar the last. */
async function* pieces(file: InputFile): AsyncGenerator<Uint8Array> {
  let held: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of file.open()) {
    held.push(chunk);
    if ((length += chunk.length) < PIECE_BYTES) continue;
    yield held.length === 1 ? chunk : concatBytes(held);
    [held, length] = [[], 0];
  }
  if (length > 0) yield concatBytes(held);
}

export function countLineFeeds(text: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Reads the file again, to find where the bad bytes are. */
async function badBytesError(file: InputFile, encoding: string): Promise<Error> {
  const decoder = new TextDecoder(encoding);
  let line = 1;
  for await (const bytes of file.open()) {
    const text = decoder.decode(bytes, { stream: true });
    const at = text.indexOf('\ufffd');
    line += countLineFeeds(text, at < 0 ? text.length : at);
    if (at >= 0) break;
  }
  const cause = `these bytes are not ${encoding.toUpperCase()}, so the file is in another encoding or damaged.`;
  return new EncodingError(fileError(file.name, line, `${cause} ${ENCODING_ADVICE}`).message);
}

export function strictDecoder(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(`“${encoding}” is not an encoding. Try utf-8, windows-1252 or gb18030.`);
  }
}

async function decodePiece(file: InputFile, decoder: TextDecoder, bytes: Uint8Array): Promise<string> {
  try {
    // As a stream until the empty last piece: otherwise Node 20 reads Windows-1252 as Latin-1.
    return decoder.decode(bytes, { stream: bytes.length > 0 });
  } catch {
    throw await badBytesError(file, decoder.encoding);
  }
}

/** The text in pieces, without its byte-order mark. */
export async function* decodeText(file: InputFile): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const bytes of pieces(file)) {
    if (!decoder) {
      decoder = strictDecoder(markedEncoding(bytes) ?? file.encoding ?? 'utf-8');
      refuseBinary(file, bytes, decoder.encoding);
    }
    yield await decodePiece(file, decoder, bytes);
  }
  if (decoder) await decodePiece(file, decoder, new Uint8Array());
}

export async function readText(file: InputFile): Promise<string> {
  if (file.size > LIMITS.wholeFileBytes) throw tooLargeError(file);
  let text = '';
  for await (const piece of decodeText(file))
    if ((text += piece).length > LIMITS.wholeFileBytes) throw tooLargeError(file);
  return text;
}
