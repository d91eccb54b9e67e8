/** Several files read side by side. They must have as many lines as each other, bar blank lines at the end. */
import type { InputFile } from './input-file';
import { countLines, streamLines, unequalLengthsError } from './lines';

/** The error for the first file whose length differs from the first file's, if there is one. */
export async function findUnequalLengths(files: readonly InputFile[]): Promise<Error | undefined> {
  const counts = await Promise.all(
    files.map(async (file) => ({ name: file.name, lines: await countLines(file) })),
  );
  const other = counts.find(({ lines }) => lines !== counts[0].lines);
  return other && unequalLengthsError(counts[0], other);
}

/** Batches of [file][line]. */
export async function* alignedLines(files: readonly InputFile[]): AsyncGenerator<string[][]> {
  const streams = files.map(streamLines);
  const waiting = files.map((): string[] => []);
  async function refill(at: number): Promise<boolean> {
    if (waiting[at].length === 0)
      waiting[at] = ((await streams[at].next()).value as string[] | undefined) ?? [];
    return waiting[at].length > 0;
  }

  try {
    for (;;) {
      for (const at of files.keys()) await refill(at);
      const count = Math.min(...waiting.map((lines) => lines.length));
      if (count === 0) break;
      yield waiting.map((lines) => lines.splice(0, count));
    }
    for (const at of files.keys())
      while (await refill(at))
        if (waiting[at].splice(0).some((line) => line.trim() !== '')) throw await findUnequalLengths(files);
  } finally {
    for (const stream of streams) await stream.return(undefined);
  }
}
