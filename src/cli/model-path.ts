import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../base/errors';
import { findReadyMade, READY_MADE, readyMadePath } from '../library/ready-made/catalogue';

/** A checkout has the models in public/, and an installed package in the built app. */
const APP_FOLDERS = ['public', 'dist'].map((name) =>
  join(dirname(fileURLToPath(import.meta.url)), '..', name),
);

/** What `--model` names: a path, or else a ready-made model. */
export function modelPath(name: string): string {
  // A folder of that name is more likely the output of a study than a model.
  if (findReadyMade(name) && !statSync(name, { throwIfNoEntry: false })?.isFile()) {
    const path = APP_FOLDERS.map((folder) => join(folder, readyMadePath(name))).find(existsSync);
    if (!path)
      throw new InputError(`The file of the ready-made model ${name} is missing. Install Segue again.`);
    return path;
  }
  if (existsSync(name)) return name;
  const names = READY_MADE.map(({ id }) => id).join(', ');
  throw new InputError(`${name}: there is no such file or folder. The ready-made models are ${names}.`);
}
