/** What the Data page asks of the data worker. */
import type { ContrastiveItem } from '../../corpus/contrastive';
import { SPLITS } from '../../corpus/documents';
import { writeAlignedText } from '../../formats/write-aligned-text';
import { writeContrastiveJsonl, writeCorpusJsonl } from '../../formats/write-jsonl';
import type { Library } from '../library';
import { readDocuments, readSet } from '../stored/data';
import { storeGenerated } from '../stored/generated';
import { blobOf } from '../../formats/blobs';
import { browseCorpus, setReader, summariseItems, type CorpusRow, type SetSummary } from './browse';
import { convertFiles, findUndecoded } from './encodings';
import type { ImportChoices, Imported, ImportPreview, ImportProgress, ImportRequest } from './files';
import { previewImport } from './preview';
import { importFiles } from './store';

export interface ImportApi {
  findUndecoded: typeof findUndecoded;
  convertFiles: typeof convertFiles;
  /** Stores nothing. A file that cannot be read gives a preview with a `problem`. */
  previewImport(request: ImportRequest, signal?: AbortSignal): Promise<ImportPreview>;
  /** Stores everything or, after a fault or a cancellation, nothing. */
  importFiles(
    request: ImportRequest & ImportChoices,
    onProgress?: (progress: ImportProgress) => void,
    signal?: AbortSignal,
  ): Promise<Imported>;
  /** Stores a synthetic corpus and its contrastive sets, and returns the corpus's id. */
  generateData(generator: string, options: Record<string, unknown>): Promise<string>;
  browseCorpus(id: string, start: number, count: number): Promise<CorpusRow[]>;
  browseSet(id: string, start: number, count: number): Promise<ContrastiveItem[]>;
  summariseSet(id: string): Promise<SetSummary>;
  exportCorpus(id: string, format: 'jsonl' | 'text'): Promise<Blob>;
  exportSet(id: string): Promise<Blob>;
}

export function createImportApi(library: Library): ImportApi {
  const itemsOf = setReader(library);
  return {
    findUndecoded,
    convertFiles,
    previewImport,
    importFiles: (request, onProgress, signal) => importFiles(library, request, onProgress, signal),
    browseCorpus: (id, start, count) => browseCorpus(library, id, start, count),
    browseSet: async (id, start, count) => (await itemsOf(id)).slice(start, start + count),
    summariseSet: async (id) => summariseItems(await itemsOf(id)),
    exportSet: async (id) => new Blob([writeContrastiveJsonl(await readSet(library, id))]),

    async exportCorpus(id, format) {
      if (format === 'jsonl') return blobOf(writeCorpusJsonl(readDocuments(library, id)));
      const { languages, splits } = await library.get('corpora', id);
      return blobOf(
        writeAlignedText({
          languages,
          splits: splits ? SPLITS.filter((split) => splits[split].pairs > 0) : [undefined],
          documents: (split) => readDocuments(library, id, { split }),
        }),
      );
    },

    async generateData(generator, options) {
      return (await storeGenerated(library, generator, options)).corpus.id;
    },
  };
}
