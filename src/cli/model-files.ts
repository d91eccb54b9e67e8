/** Models and their folders on the disk. */
import { existsSync, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { fileError } from '../base/errors';
import { fileFromBytes } from '../formats/input-file';
import { MAX_MODEL_BYTES, tooLargeModel, type ModelFolder } from '../models/weights/model-folder';
import { readModelFiles, readModelFolder, withZipOpened } from '../models/open-model';
import type { Library } from '../library/library';
import type { ModelFile } from '../models/weights/model-file';
import type { Recipe } from '../library/recipe';
import { storeImportedModel } from '../models/stored';
import { modelPath } from './model-path';

async function readLimited(path: string): Promise<Uint8Array> {
  if ((await stat(path)).size > MAX_MODEL_BYTES) throw tooLargeModel(path);
  return readFile(path);
}

export function diskFolder(path: string): ModelFolder {
  return {
    name: resolve(path).replaceAll(sep, '/'),
    async read(name) {
      const file = join(path, name);
      return statSync(file, { throwIfNoEntry: false })?.isFile() ? readLimited(file) : undefined;
    },
  };
}

/** What `--model` names: a model file, a ready-made model, or a Hugging Face or Sockeye folder, zipped or not. */
export async function openModel(name: string): Promise<ModelFile> {
  if (/^Helsinki-NLP\//i.test(name) && !existsSync(name))
    throw fileError(
      name,
      undefined,
      `there is no such folder. To fetch it: segue model download ${name} --out ${name}`,
    );
  const path = modelPath(name);
  if ((await stat(path)).isDirectory()) return readModelFolder(diskFolder(path));
  return readModelFiles(await withZipOpened([fileFromBytes(path, await readLimited(path))]));
}

/** Stores the pretrained models that a recipe names. Paths in it start from `base`, the recipe's own folder. */
export async function importPretrained(library: Library, recipe: Recipe, base: string): Promise<Recipe> {
  const models: Recipe['models'] = [];
  for (const model of recipe.models) {
    const { pretrained: name } = model;
    const file = name && (await openModel(existsSync(resolve(base, name)) ? resolve(base, name) : name));
    models.push(file ? { ...model, pretrained: (await storeImportedModel(library, file, name)).id } : model);
  }
  return { ...recipe, models };
}
