/** A fault that the user can mend. Its message names the cause and is shown as it is, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** An `InputError` located in a file: "train.tsv, line 12: …". Lines count from 1. */
export function fileError(file: string, line: number | undefined, cause: string): InputError {
  return new InputError(`${file}${line === undefined ? '' : `, line ${line}`}: ${cause}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
