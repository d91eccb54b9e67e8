import { InputError } from '../base/errors';
import type { Library } from './library';
import { readModelFile, type ModelFile } from './model-file';

/** The blobs of a model's record. */
export const MODEL_BLOBS = {
  /** A model file with the weights that were best on the dev data. */
  best: 'model',
  /** Only while training can go on. */
  checkpoint: 'checkpoint',
  tokeniser: 'tokeniser',
} as const;

export async function readStoredModel(library: Library, modelId: string): Promise<ModelFile> {
  const { name } = await library.get('models', modelId);
  if (!(await library.hasBlob('models', modelId, MODEL_BLOBS.best)))
    throw new InputError(`The model “${name}” can be used once its training reaches the first validation.`);
  return readModelFile(await library.readBytes('models', modelId, MODEL_BLOBS.best), name);
}
