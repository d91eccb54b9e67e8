import { InputError } from '../base/errors';

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'this is a folder, where a file was expected',
  ENOTDIR: 'part of this path is a file, where a folder was expected',
  EEXIST: 'a file of this name is in the way',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'the name is too long',
};

/** The one message for a fault that the user can mend; undefined for a bug, which keeps its stack trace. */
export function explainFailure(error: unknown): string | undefined {
  if (error instanceof InputError) return error.message;
  if (!(error instanceof Error)) return undefined;
  const { code = '', path } = error as NodeJS.ErrnoException;
  if (!Object.hasOwn(FILE_FAULTS, code)) return undefined;
  return `${path === undefined ? '' : `${path}: `}${FILE_FAULTS[code]}.`;
}
