/** Files chosen on the page, and what the page asks and is told of them. */
import type { ContrastiveItem } from '../../corpus/contrastive';
import type { Languages } from '../../corpus/documents';
import type { DataKind } from '../../formats/detect-kind';
import { fileFromBlob, type InputFile } from '../../formats/input-file';
import type { CorpusOptions, Field, SetOptions } from '../../formats/reading';
import type { CorpusRow } from './browse';

export interface ChosenFile {
  /** With its folders, if it came in one. */
  name: string;
  blob: Blob;
}

export interface ImportRequest {
  files: ChosenFile[];
  /** Told from the files where it is absent. */
  kind?: DataKind;
  options: CorpusOptions & SetOptions;
}

interface Previewed {
  name: string;
  format: string;
  files: string[];
  languages?: Languages;
  notes: string[];
}

export interface CorpusPreview extends Previewed {
  documents: number;
  pairs: number;
  /** False for a large corpus, of which only the start was read and counted. */
  isWhole: boolean;
  rows: CorpusRow[];
  systems: string[];
  /** Its files are named for train and for dev or test. */
  hasNamedSplits: boolean;
}

export interface SetPreview extends Previewed {
  items: number;
  candidates: number;
  sample: ContrastiveItem[];
}

export interface ImportPreview {
  kind: DataKind;
  fields: Field[];
  /** Why the files cannot be read as they are. */
  problem?: string;
  /** Where the problem is which variety of a language to take. */
  languageChoices?: Languages[];
  corpus?: CorpusPreview;
  sets?: SetPreview[];
}

export interface ImportChoices {
  /** Replaces the name of a corpus, or of a single set. */
  name?: string;
  /** The places, in the preview's list, of sets not to import. */
  skippedSets?: number[];
}

export interface ImportProgress {
  fraction: number;
  pairs: number;
}

export interface Imported {
  corpusId?: string;
  setIds: string[];
  /** Where the files carried systems' translations. */
  evaluationId?: string;
}

/** Each read stops if the work is cancelled, and is counted. */
export function inputFiles(
  files: ChosenFile[],
  signal?: AbortSignal,
  onBytes?: (count: number) => void,
): InputFile[] {
  return files.map(({ name, blob }) => {
    const file = fileFromBlob(name, blob);
    async function* slice(start: number, end: number): AsyncGenerator<Uint8Array> {
      for await (const chunk of file.slice?.(start, end) ?? []) {
        signal?.throwIfAborted();
        onBytes?.(chunk.length);
        yield chunk;
      }
    }
    // A file chooser lists files in its own order, so even loose files have none that means anything.
    return { ...file, found: files.length > 1, slice, open: () => slice(0, blob.size) };
  });
}
