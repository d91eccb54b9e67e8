/** One drop zone takes a model's files and a cluster's results alike. */
import { fileFromBlob } from '../../formats/input-file';
import type { ChosenFile } from '../../library/import/files';
import type { Library } from '../../library/library';
import { importModelFiles, withZipOpened, type ImportedModels } from '../../models/open-model';
import { STUDY_MANIFEST } from '../../models/sockeye/cluster-manifest';
import { folderHolding } from '../../models/weights/model-folder';
import { importClusterResults } from './results';

export interface ModelImportApi {
  /** A folder may be zipped. */
  importModels(files: ChosenFile[]): Promise<ImportedModels>;
}

export function createModelImportApi(library: Library): ModelImportApi {
  return {
    async importModels(dropped) {
      const chosen = dropped.map(({ name, blob }) => fileFromBlob(name, blob));
      const files = await withZipOpened(chosen);
      const results = folderHolding(files, [STUDY_MANIFEST]);
      return results ? importClusterResults(library, results) : importModelFiles(library, chosen, files);
    },
  };
}
