import type { Stream } from '../base/collections';
import { fileError } from '../base/errors';

/** Takes runs of exact lengths from a stream, however it is cut into chunks. */
export class ByteReader {
  private readonly chunks: AsyncGenerator<Uint8Array>;
  private held: Uint8Array = new Uint8Array();

  constructor(
    private readonly file: string,
    stream: Stream<Uint8Array>,
  ) {
    this.chunks = (async function* () {
      yield* stream;
    })();
  }

  async take(length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length;) {
      if (this.held.length === 0) {
        const next = await this.chunks.next();
        if (next.done) throw fileError(this.file, undefined, 'the file is cut short.');
        this.held = next.value;
      }
      const part = this.held.subarray(0, length - filled);
      bytes.set(part, filled);
      filled += part.length;
      this.held = this.held.subarray(part.length);
    }
    return bytes;
  }

  async close(): Promise<void> {
    await this.chunks.return(undefined);
  }
}
