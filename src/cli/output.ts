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
