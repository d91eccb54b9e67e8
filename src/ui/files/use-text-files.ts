import type { ChosenFile } from '../../library/import/files';
import { useStable } from '../hooks';
import { data } from '../workers/data';

export type OnFiles = (files: ChosenFile[]) => void;

/** Hands on chosen files, once the user has named the encoding of any text among them that is not UTF-8. */
export function useTextFiles(onFiles: OnFiles, isBinary = false): (files: ChosenFile[]) => Promise<void> {
  const deliver = useStable(onFiles);
  return async (files) => {
    // Should the check fail, the files' reader meets the same fault and reports it in its place.
    const undecoded = isBinary ? [] : await data.findUndecoded(files).catch(() => []);
    if (undecoded.length === 0) return deliver(files);
    const converted = await (await import('./EncodingDialog')).askEncodings(files, undecoded);
    if (converted) deliver(converted);
  };
}
