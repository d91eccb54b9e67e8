/** Results go to standard output and all else to standard error, so that `--json` can be piped. */

/** Prints `value` under `--json`, and otherwise the text for people. */
export function printResult(options: { json?: boolean }, value: unknown, text: () => string): void {
  process.stdout.write(`${options.json ? JSON.stringify(value, null, 2) : text()}\n`);
}

export function printNote(message: string): void {
  process.stderr.write(`${message}\n`);
}

export function printWarning(message: string): void {
  printNote(`warning: ${message}`);
}

const PROGRESS_INTERVAL_MS = 10_000;

/** For long work: now and then it notes the share done and the time left. */
export function progressNotes(work: string): (fraction: number) => Promise<void> {
  const started = performance.now();
  let notedAt = started;
  return async (fraction) => {
    if (performance.now() - notedAt < PROGRESS_INTERVAL_MS || fraction <= 0) return;
    notedAt = performance.now();
    const minutes = Math.ceil(((notedAt - started) * (1 / fraction - 1)) / 60_000);
    printNote(`${work}: ${Math.floor(100 * fraction)}%, about ${minutes} min left`);
  };
}
