import { InputError } from '../base/errors';
import { jsonBlob, type Library } from '../library/library';
import { modelChecksum, readModelFile, writeModelFile, type ModelFile } from './weights/model-file';
import { countParameters } from './model-size';
import type { ModelRecord } from '../library/records';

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

/** Stores a model that was trained elsewhere. Its id comes from its content, so it is stored only once. */
export async function storeImportedModel(
  library: Library,
  file: ModelFile,
  importedFrom: string,
): Promise<ModelRecord> {
  const { name, languages, directions, scheme, architecture, tokeniser } = file.description;
  const checksum = modelChecksum(file);
  const known = await library.find('models', checksum);
  if (known) return known;
  const record: ModelRecord = {
    ...{ id: checksum, name, createdAt: Date.now(), languages, scheme, architecture, importedFrom },
    ...(directions && { directions }),
    parameters: countParameters(architecture),
    state: { step: 0, tokens: 0, seconds: 0, losses: [], validations: [], stopped: 'imported' },
  };
  await library.save('models', record, {
    [MODEL_BLOBS.best]: writeModelFile(file, checksum),
    [MODEL_BLOBS.tokeniser]: jsonBlob(tokeniser),
  });
  return record;
}
