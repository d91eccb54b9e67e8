import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileFromBytes } from '../src/formats/input-file';
import { modelFolder, type ModelFolder } from '../src/models/weights/model-folder';
import { fixture } from './paths';

/** A tiny Marian model with random weights, as `transformers` saved it. */
export const MARIAN = fixture('oracles/transformer/marian/model');

export type Files = Record<string, Uint8Array | undefined>;

export const marianFiles = (): Files =>
  Object.fromEntries(
    readdirSync(MARIAN).map((name) => [name, new Uint8Array(readFileSync(join(MARIAN, name)))]),
  );

export const folderOf = (files: Files, name = 'tiny-marian'): ModelFolder =>
  modelFolder(name, async (path) => files[path] && fileFromBytes(`${name}/${path}`, files[path]));

/** The model's files, with one of its JSON files altered. */
export function withJson(name: string, change: (json: Record<string, unknown>) => unknown): Files {
  const files = marianFiles();
  const json = change(JSON.parse(new TextDecoder().decode(files[name])));
  return { ...files, [name]: new TextEncoder().encode(JSON.stringify(json)) };
}
