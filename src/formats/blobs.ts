/** Files for the page to save. */
import type { Stream } from '../base/collections';
import { writeZip } from './write-zip';
import { textFile } from './output-file';

/** Each piece becomes a Blob at once, so that the browser may keep it on disk. */
export async function blobOf(pieces: Stream<string | Uint8Array>): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const piece of pieces) parts.push(new Blob([piece as BlobPart]));
  return new Blob(parts, { type: 'application/octet-stream' });
}

/** `texts` is by file name. */
export function zipOfTexts(texts: Record<string, string>): Promise<Blob> {
  return blobOf(writeZip(Object.entries(texts).map(([name, text]) => textFile(name, text))));
}
