/** The directory of a zip file. fflate can only scan an archive from its start; this finds one entry directly. */
import { collect, concatBytes } from '../base/collections';
import { fileError } from '../base/errors';
import type { InputFile } from './input-file';

export type SlicedFile = InputFile & Required<Pick<InputFile, 'slice'>>;

export interface ZipEntry {
  name: string;
  size: number;
  packedSize: number;
  deflated: boolean;
  /** The CRC-32 of its unpacked bytes, as a signed number. */
  checksum: number;
  /** Of its local header. */
  offset: number;
}

const SIGNATURES = { local: 0x04034b50, entry: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
/** A 32-bit field with this value is found in the entry's Zip64 record instead. */
const SEE_ZIP64 = 0xffffffff;
/** The end record, its longest comment, and the Zip64 locator before it. */
const LONGEST_END = 22 + 0xffff + 20;

const damaged = (zip: InputFile): Error =>
  fileError(zip.name, undefined, 'the archive is damaged or cut short (its directory cannot be read).');

async function view(zip: SlicedFile, start: number, length: number): Promise<DataView> {
  if (start + length > zip.size) throw damaged(zip);
  return new DataView(concatBytes(await collect(zip.slice(start, start + length))).buffer);
}

const uint64 = (data: DataView, at: number): number => Number(data.getBigUint64(at, true));

async function readDirectory(zip: SlicedFile): Promise<DataView> {
  const length = Math.min(zip.size, LONGEST_END);
  const tail = await view(zip, zip.size - length, length);
  let end = length - 22;
  while (tail.getUint32(end, true) !== SIGNATURES.end) end--;
  if (end < 20 || tail.getUint32(end - 20, true) !== SIGNATURES.zip64Locator)
    return view(zip, tail.getUint32(end + 16, true), tail.getUint32(end + 12, true));
  const end64 = await view(zip, uint64(tail, end - 12), 56);
  return view(zip, uint64(end64, 48), uint64(end64, 40));
}

function* entriesOf(zip: InputFile, directory: DataView): Generator<ZipEntry> {
  for (let at = 0; at < directory.byteLength;) {
    const uint16 = (offset: number): number => directory.getUint16(at + offset, true);
    if (directory.getUint32(at, true) !== SIGNATURES.entry) throw damaged(zip);
    const name = new TextDecoder().decode(new Uint8Array(directory.buffer, at + 46, uint16(28)));
    if (uint16(8) & 1) throw fileError(zip.name, undefined, 'it has a password. Unpack it yourself.');
    if (uint16(10) !== 0 && uint16(10) !== 8)
      throw fileError(zip.name, undefined, 'it is compressed with a rare method. Unpack it yourself.');

    const extraEnd = 46 + uint16(28) + uint16(30);
    let extra = 46 + uint16(28);
    while (extra + 4 <= extraEnd && uint16(extra) !== 1) extra += 4 + uint16(extra + 2);
    let wide = at + extra - 4;
    const [size, packedSize, offset] = [24, 20, 42]
      .map((field) => directory.getUint32(at + field, true))
      .map((value) => (value === SEE_ZIP64 ? uint64(directory, (wide += 8)) : value));

    const [deflated, checksum] = [uint16(10) === 8, directory.getInt32(at + 16, true)];
    yield { name: name.replaceAll('\\', '/'), size, packedSize, offset, deflated, checksum };
    at += extraEnd + uint16(32);
  }
}

export async function listZip(zip: SlicedFile): Promise<ZipEntry[]> {
  try {
    return [...entriesOf(zip, await readDirectory(zip))];
  } catch (error) {
    throw error instanceof RangeError ? damaged(zip) : error;
  }
}

/** The entry's bytes as they are stored. */
export async function* entryBytes(zip: SlicedFile, entry: ZipEntry): AsyncGenerator<Uint8Array> {
  const header = await view(zip, entry.offset, 30);
  const start = entry.offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
  if (header.getUint32(0, true) !== SIGNATURES.local || start + entry.packedSize > zip.size)
    throw damaged(zip);
  yield* zip.slice(start, start + entry.packedSize);
}
