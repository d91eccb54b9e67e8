/** Bytes to text, as a stream. A byte that fits no character is refused, never replaced. */
import { concatBytes } from '../base/collections';
import { fileError, InputError } from '../base/errors';
import { guessEncoding, unicodeEncoding } from './encodings';
import { tooLargeError, type InputFile } from './input-file';
import { LIMITS } from './limits';

const SAMPLE_BYTES = 64 * 2 ** 10;

/** The file holds something other than text. */
export class NotTextError extends InputError {}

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
/* eslint-enable no-control-regex */

function refuseBinary(file: InputFile, start: Uint8Array): void {
  const signature = String.fromCharCode(...start.subarray(0, 512));
  let advice = BINARY_FORMATS.find(([pattern]) => pattern.test(signature))?.[1];
  const controls = start.subarray(0, 512).filter((byte) => byte < 9).length;
  if (!unicodeEncoding(start) && controls > Math.max(1, signature.length / 100)) advice ??= 'it is not text.';
  if (advice) throw new NotTextError(`${file.name}: ${advice}`);
}

/** The file in pieces that are each large enough to tell an encoding from, bar the last. */
async function* samples(file: InputFile): AsyncGenerator<Uint8Array> {
  let held: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of file.open()) {
    held.push(chunk);
    if ((length += chunk.length) < SAMPLE_BYTES) continue;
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
  const cause = `these bytes are not ${encoding.toUpperCase()}, so the file is damaged or mixes encodings.`;
  return fileError(file.name, line, `${cause} Mend the line, or name the right encoding.`);
}

function strictDecoder(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(`“${encoding}” is not an encoding. Try utf-8, windows-1252 or gb18030.`);
  }
}

/** The text in pieces, without its byte-order mark. ASCII fits any encoding, so the choice waits for more. */
export async function* decodeText(
  file: InputFile,
  onEncoding?: (encoding: string) => void,
): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let undecided: Uint8Array | undefined;
  let isStart = true;

  async function decode(bytes: Uint8Array, encoding?: string): Promise<string> {
    if (!decoder) {
      decoder = strictDecoder(encoding ?? 'utf-8');
      onEncoding?.(decoder.encoding);
    }
    try {
      // Always as a stream: otherwise Node 20 reads Windows-1252 as Latin-1.
      return decoder.decode(bytes, { stream: bytes.length > 0 });
    } catch {
      throw await badBytesError(file, decoder.encoding);
    }
  }

  for await (const bytes of samples(file)) {
    if (isStart) refuseBinary(file, bytes);
    const known = isStart ? (unicodeEncoding(bytes) ?? file.encoding) : undefined;
    isStart = false;
    if (decoder || known) yield await decode(bytes, known);
    else if (undecided) {
      const sample = concatBytes([undecided, bytes]);
      undecided = undefined;
      yield await decode(sample, guessEncoding(sample, false));
    } else if (bytes.some((byte) => byte > 127)) undecided = bytes;
    else yield new TextDecoder().decode(bytes);
  }
  if (undecided) yield await decode(undecided, guessEncoding(undecided, true));
  if (decoder) yield await decode(new Uint8Array());
}

export async function readText(file: InputFile): Promise<string> {
  if (file.size > LIMITS.wholeFileBytes) throw tooLargeError(file);
  let text = '';
  for await (const piece of decodeText(file))
    if ((text += piece).length > LIMITS.wholeFileBytes) throw tooLargeError(file);
  return text;
}
