/** Models into the library and out of it, for the Models page. */
import { InputError } from '../base/errors';
import { writeZip } from '../formats/write-zip';
import type { ImportedModels } from './open-model';
import { importModel, readModelFolder } from './open-model';
import { transformersFiles } from './export-folder';
import type { Library } from '../library/library';
import { writeModelFile, type ModelFile } from './weights/model-file';
import { readStoredModel } from './stored';
import { blobOf } from '../formats/blobs';
import { hubFolder, type DownloadProgress, type HubRequest } from './hub/hub';

export type ModelFormat = 'segue' | 'hugging-face';

export interface ModelsApi {
  downloadModel(
    request: HubRequest,
    onProgress?: (progress: DownloadProgress) => void,
    signal?: AbortSignal,
  ): Promise<ImportedModels>;
  /** A Hugging Face folder comes as a zip file. */
  exportModel(modelId: string, format: ModelFormat): Promise<Blob>;
}

/** With the name that it has now. */
async function readNamedModel(library: Library, modelId: string): Promise<ModelFile> {
  const { name } = await library.get('models', modelId);
  const { description, weights } = await readStoredModel(library, modelId);
  return { description: { ...description, name }, weights };
}

export function createModelsApi(library: Library): ModelsApi {
  return {
    async downloadModel(request, onProgress, signal) {
      const folder = hubFolder(request, onProgress, signal);
      const file = await readModelFolder(folder);
      if (signal?.aborted) throw new InputError('The download was cancelled. Nothing was stored.');
      return importModel(library, file, folder.name);
    },

    async exportModel(modelId, format) {
      const file = await readNamedModel(library, modelId);
      return blobOf(format === 'segue' ? writeModelFile(file) : writeZip(transformersFiles(file)));
    },
  };
}
