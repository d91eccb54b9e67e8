/** `segue model`: download a model, convert it, tune it, or let it teach. */
import { resolve } from 'node:path';
import { formatCount } from '../base/wording';
import { schemeOf, tuningKind, schemeName, type Scheme } from '../corpus/scheme';
import { pairName } from '../formats/languages';
import { megabytes } from '../formats/wording';
import { hubFolder, type DownloadProgress } from '../models/hub/hub';
import type { ModelFormat } from '../models/api';
import type { OutputFile } from '../formats/output-file';
import { isUntunedMarian, readModelFolder, UNTUNED_WARNING } from '../models/open-model';
import { transformersFiles } from '../models/export-folder';
import { modelFolder } from '../models/weights/model-folder';
import { fineTuningRecipe, teachingRecipe } from '../studies/fine-tuning';
import { freezeAt, type FreezeLevel } from '../models/training/freezing';
import { writeModelFile, type ModelFile } from '../models/weights/model-file';
import { countParameters } from '../models/model-size';
import { storeImportedModel } from '../models/stored';
import { openModel } from './model-files';
import { printNote, printResult, printWarning } from './output';
import { runRecipe, type StudyOptions } from './study';
import { requireEmptyFolder, writeFolder, writeWhole } from './write-file';

export interface WriteOptions {
  out: string;
  to?: ModelFormat;
  json?: boolean;
}

export interface LearnOptions extends StudyOptions {
  scheme?: Scheme['kind'];
  context: number;
  freeze?: FreezeLevel;
  learningRate?: number;
}

const NOTE_INTERVAL_MS = 2_000;

function printModel({ description }: ModelFile, options: WriteOptions): void {
  const { name, languages, scheme, architecture } = description;
  const parameters = countParameters(architecture);
  const facts = [
    languages && pairName(languages),
    schemeName(scheme),
    `${formatCount(parameters)} parameters`,
  ];
  const json = {
    name,
    path: resolve(options.out),
    languages: languages ?? null,
    scheme,
    architecture,
    parameters,
  };
  printResult(options, json, () => `${name} (${facts.filter(Boolean).join(', ')}) is in ${options.out}`);
}

function progressPrinter(): (progress: DownloadProgress) => void {
  let printedAt = performance.now();
  return ({ file, received, total }) => {
    if (performance.now() - printedAt < NOTE_INTERVAL_MS) return;
    printedAt = performance.now();
    printNote(`${file}: ${megabytes(received)}${total ? ` of ${megabytes(total)}` : ''}`);
  };
}

/** The files are kept as the hub has them, and written only once they have been read as a model. */
export async function runDownload(name: string, options: WriteOptions): Promise<void> {
  await requireEmptyFolder(options.out);
  const hub = hubFolder({ name, origin: process.env.HF_ENDPOINT }, progressPrinter());
  const files: OutputFile[] = [];
  const folder = modelFolder(hub.name, async (path) => {
    const file = await hub.open(path);
    if (file && !files.some((known) => known.path === path)) files.push({ path, content: file.open() });
    return file;
  });
  const model = await readModelFolder(folder);
  await folder.open('generation_config.json');
  await writeFolder(options.out, files);
  if (isUntunedMarian(model.description)) printWarning(UNTUNED_WARNING);
  printModel(model, options);
}

export async function runConvert(name: string, options: WriteOptions): Promise<void> {
  const model = await openModel(name);
  if (options.to === 'hugging-face') await writeFolder(options.out, transformersFiles(model));
  else await writeWhole(options.out, writeModelFile(model));
  printModel(model, options);
}

export function runLearn(role: 'tune' | 'teach', name: string, options: LearnOptions): Promise<void> {
  const { scheme: kind, context: size, freeze = 'none', learningRate } = options;
  return runRecipe(async (library) => {
    const model = await storeImportedModel(library, await openModel(name), name);
    const scheme = schemeOf(kind ?? (role === 'tune' ? tuningKind(model.scheme) : 'multi-segment'), size);
    const frozen = freezeAt(freeze, model.architecture);
    const training = { ...(learningRate && { learningRate }), ...(frozen && { freeze: frozen }) };
    return role === 'tune'
      ? fineTuningRecipe({ model, scheme, training })
      : teachingRecipe({ model, scheme, training, size: options.size ?? 'small' });
  }, options);
}
