import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import type { Stream } from '../base/collections';
import { InputError } from '../base/errors';

/** fflate writes no Zip64 records. */
const MAX_BYTES = 2 ** 32 - 2 ** 20;

/** A zip file of any files, as they come. Weights are stored as they are, since they hardly shrink. */
export async function* writeZip(
  files: Stream<{ path: string; content: Stream<Uint8Array> }>,
): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  let written = 0;
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
    written += chunk.length;
  });
  for await (const { path, content } of files) {
    const entry = path.endsWith('.safetensors')
      ? new ZipPassThrough(path)
      : new ZipDeflate(path, { level: 1 });
    zip.add(entry);
    let read = 0;
    for await (const chunk of content) {
      entry.push(chunk);
      if (Math.max(written, (read += chunk.length)) > MAX_BYTES)
        throw new InputError('This is too large for a zip file (4 GB). Export it from the command line.');
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
