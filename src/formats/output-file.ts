import type { Stream } from '../base/collections';

/** A file to write. Its content is consumed before the next file is asked for. */
export interface OutputFile {
  path: string;
  content: Stream<Uint8Array>;
}

export const textFile = (path: string, text: string): OutputFile => ({
  path,
  content: [new TextEncoder().encode(text)],
});

export const jsonFile = (path: string, value: unknown): OutputFile =>
  textFile(path, `${JSON.stringify(value, null, 2)}\n`);
