/** Opens .gz and .zip files, recognised by their first bytes. Nothing is unpacked until it is read. */
import CRC32 from 'crc-32';
import { Gunzip } from 'fflate';
import { concatBytes, sum, type Stream } from '../base/collections';
import { fileError, InputError, messageOf } from '../base/errors';
import { compareNames, readStart, type InputFile } from './input-file';
import { LIMITS } from './limits';
import { megabytes } from './wording';
import { listZip } from './zip';

/** Small, because a slice can grow a thousandfold before its size is checked. */
const SLICE_BYTES = 16 * 2 ** 10;

function checkGrowth(name: string, packed: number, unpacked: number): void {
  const refuse = (limit: string): Error =>
    fileError(name, undefined, `it unpacks to more than ${limit}, which is the limit. Unpack it yourself.`);
  if (unpacked > LIMITS.unpackedBytes) throw refuse(megabytes(LIMITS.unpackedBytes));
  if (unpacked > LIMITS.smallBytes && unpacked > packed * LIMITS.expansion)
    throw refuse(`${LIMITS.expansion} times its size`);
}

/** fflate checks no checksum, and a changed byte can unpack to other text without any fault. */
const wrongChecksum = (name: string): Error =>
  fileError(name, undefined, 'the archive is damaged or cut short (a wrong checksum).');

/** A .gz file is one or more members, each of which ends with its checksum and its size. */
const GZIP_TRAILER_BYTES = 8;

/** The platform's own decompressor is of no use here: in a browser it refuses a file of several members. */
async function* gunzip(name: string, packed: Stream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const output: Uint8Array[] = [];
  let [read, written, checksum] = [0, 0, 0];
  /** The last bytes that were read: the latest slice, and a slice's worth before it. */
  let recent: Uint8Array = new Uint8Array();
  const inflater = new Gunzip((chunk: Uint8Array) => {
    output.push(chunk);
    checkGrowth(name, read, (written += chunk.length));
    checksum = CRC32.buf(chunk, checksum);
  });
  function endMember(end: number): void {
    const at = recent.length - (read - end) - GZIP_TRAILER_BYTES;
    if (at < 0 || new DataView(recent.buffer).getInt32(at, true) !== checksum) throw wrongChecksum(name);
    checksum = 0;
  }
  inflater.onmember = endMember;

  function push(bytes: Uint8Array, last: boolean): Uint8Array[] {
    read += bytes.length;
    recent = concatBytes([recent.subarray(-SLICE_BYTES), bytes]);
    try {
      inflater.push(bytes, last);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw fileError(name, undefined, `the archive is damaged or cut short (${messageOf(error)}).`);
    }
    if (last) endMember(read);
    return output.splice(0);
  }
  // One slice is held back, since the inflater notices a missing end only when told which slice is the last.
  let held: Uint8Array = new Uint8Array();
  for await (const chunk of packed) {
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
      if (held.length > 0) yield* push(held, false);
      held = chunk.subarray(at, at + SLICE_BYTES);
    }
  }
  yield* push(held, true);
}

function gunzipped(file: InputFile): InputFile {
  const open = (): Stream<Uint8Array> => gunzip(file.name, file.open());
  return { ...file, name: file.name.replace(/\.gz$/i, ''), open, slice: undefined };
}

/** Undefined for a workbook, which is a zip file too. */
export async function unzipped(file: InputFile): Promise<InputFile[] | undefined> {
  const entries = await listZip(file);
  checkGrowth(file.name, file.size, sum(entries.map(({ size }) => size)));
  if (entries.some(({ name }) => name === 'xl/workbook.xml')) return undefined;
  return entries
    .filter(({ name }) => !/(^|\/)(__MACOSX\/|\.[^./])|\/$/.test(name))
    .sort((a, b) => compareNames(a.name, b.name))
    .map((entry) => ({ ...entry, name: `${file.name}/${entry.name}`, found: true, encoding: file.encoding }));
}

export function isZip(start: Uint8Array): boolean {
  return start[0] === 0x50 && start[1] === 0x4b && (start[2] === 3 || start[2] === 5);
}

async function unpack(file: InputFile, depth: number): Promise<InputFile[]> {
  const start = await readStart(file, 4);
  const gzip = start[0] === 0x1f && start[1] === 0x8b;
  if (!gzip && !isZip(start)) return [file];
  if (depth === LIMITS.archiveNesting)
    throw fileError(file.name, undefined, `archives are nested more than ${depth} deep, which is the limit.`);
  const inside = gzip ? [gunzipped(file)] : await unzipped(file);
  return inside ? unpackFiles(inside, depth + 1) : [file];
}

/** Replaces each archive with the files in it; other files pass through. */
export async function unpackFiles(files: readonly InputFile[], depth = 0): Promise<InputFile[]> {
  const unpacked: InputFile[][] = [];
  for (const file of files) unpacked.push(await unpack(file, depth));
  return unpacked.flat();
}
