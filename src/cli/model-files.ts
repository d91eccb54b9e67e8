/** Models and their folders on the disk. */
import { existsSync, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { resolve, sep } from 'node:path';
import { fileFromBytes } from '../formats/input-file';
import { modelFolder, type ModelFolder } from '../models/weights/model-folder';
import { readModelFiles, readModelFolder, withZipOpened } from '../models/open-model';
import type { Library } from '../library/library';
import type { ModelFile } from '../models/weights/model-file';
import type { Recipe } from '../library/recipe';
import { storeImportedModel } from '../models/stored';
import { diskFile } from './input-files';
import { modelPath } from './model-path';
import { protectInput } from './path-guard';

export function diskFolder(path: string): ModelFolder {
  return modelFolder(resolve(path).replaceAll(sep, '/'), async (name) => {
    const file = resolve(path, name);
    const info = statSync(file, { throwIfNoEntry: false });
    return info?.isFile() ? diskFile(file, info.size, true) : undefined;
  });
}

/** What `--model` names: a model file, a ready-made model, a hub name, or a model's folder, zipped or not. */
export async function openModel(name: string): Promise<ModelFile> {
  const path = await modelPath(name);
  const info = await stat(path);
  if (info.isDirectory()) return readModelFolder(diskFolder(path));
  // A pipe can be read only once.
  const file = info.isFile() ? diskFile(path, info.size, false) : fileFromBytes(path, await readFile(path));
  return readModelFiles(await withZipOpened([file]));
}

/** Stores the pretrained models that a recipe names. Paths in it start from `base`, the recipe's own folder. */
export async function importPretrained(library: Library, recipe: Recipe, base: string): Promise<Recipe> {
  const models: Recipe['models'] = [];
  for (const model of recipe.models) {
    const { pretrained: name } = model;
    const path = name && (existsSync(resolve(base, name)) ? resolve(base, name) : name);
    if (path) protectInput(path, 1);
    const file = name && path && (await openModel(path));
    models.push(file ? { ...model, pretrained: (await storeImportedModel(library, file, name)).id } : model);
  }
  return { ...recipe, models };
}
