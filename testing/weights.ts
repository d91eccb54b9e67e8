import { collect, concatBytes } from '../src/base/collections';
import { fileFromBytes } from '../src/formats/input-file';
import type { Tensors } from '../src/formats/safetensors';
import { openModelFile, writeModelFile, type ModelFile } from '../src/models/weights/model-file';
import type { WeightSource } from '../src/models/weights/source';

/** All at once, so that they can be compared. */
export const tensorsOf = async (weights: WeightSource): Promise<Tensors> => new Map(await collect(weights));

export const wholeModel = async ({ description, weights }: ModelFile) => ({
  description,
  tensors: await tensorsOf(weights),
});

export const modelBytes = async (file: ModelFile): Promise<Uint8Array> =>
  concatBytes(await collect(writeModelFile(file)));

export const modelIn = (bytes: Uint8Array, name = 'model'): Promise<ModelFile> =>
  openModelFile(fileFromBytes(name, bytes));
