/** `segue cluster`: a study out to Sockeye, and its results back. */
import { existsSync } from 'node:fs';
import { access, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { joinLines } from '../formats/lines';
import { exportForCluster } from '../studies/cluster/export';
import { folderName, RESULTS } from '../models/sockeye/cluster-manifest';
import { importClusterResults } from '../studies/cluster/results';
import { Library } from '../library/library';
import { buildReport } from '../evaluation/report/build';
import { storedModelFile } from '../models/stored';
import { readOutputs } from '../library/stored/outputs';
import { FolderStorage } from '../library/folder/folder-storage';
import { diskFolder } from './model-files';
import { printResult, printWarning } from './output';
import { loadRecipe, studyRequest, type RecipeOptions } from './study-request';
import { describe, figuresOf } from './study-results';
import { requireEmptyFolder, writeFolder, writeWhole } from './write-file';

export type ImportOptions = Pick<RecipeOptions, 'out' | 'json'>;

async function withTemporaryLibrary(work: (library: Library) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'segue-'));
  await work(new Library(new FolderStorage(folder))).finally(() =>
    rm(folder, { recursive: true, force: true }),
  );
}

export async function runClusterExport(recipeName: string, options: RecipeOptions): Promise<void> {
  const { out } = options;
  const recipe = await loadRecipe(recipeName);
  await requireEmptyFolder(out);
  await withTemporaryLibrary(async (library) => {
    const request = await studyRequest(library, recipe, options);
    const { name, notes, files } = await exportForCluster(library, request, () => Promise.resolve());
    await writeFolder(out, files);
    notes.forEach((note) => printWarning(note));
    printResult(
      options,
      { name, path: resolve(out), notes },
      () => `${name} is in ${out}. Its README.md says how to run it.`,
    );
  });
}

export async function runClusterImport(path: string, options: ImportOptions): Promise<void> {
  await access(path);
  const results = diskFolder(existsSync(join(path, RESULTS)) ? join(path, RESULTS) : path);
  return withTemporaryLibrary(async (library) => {
    const { models: records, evaluationId, notes } = await importClusterResults(library, results);
    const models: object[] = [];
    for (const [index, { id, name }] of records.entries()) {
      const model = resolve(options.out, 'models', `${folderName(index, name)}.safetensors`);
      await writeWhole(model, storedModelFile(library, id));
      models.push({ name, model });
    }
    const systems: object[] = [];
    const paragraphs = [`Models and outputs are in ${options.out}`];
    if (evaluationId) {
      const report = await buildReport(library, evaluationId);
      for (const [index, system] of report.systems.entries()) {
        const output = resolve(options.out, 'outputs', `${folderName(index, system.name)}.txt`);
        const { corpus } = await readOutputs(library, evaluationId, system.id);
        await writeWhole(output, joinLines(corpus?.translations ?? []));
        systems.push({ name: system.name, output, ...figuresOf(system, report) });
      }
      paragraphs.unshift(describe(report));
    }
    notes.forEach((note) => printWarning(note));
    printResult(options, { models, systems, notes }, () => paragraphs.join('\n\n'));
  });
}
