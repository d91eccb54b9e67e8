/** `segue study`: the page's own jobs, over a library that is a folder. */
import { existsSync, statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fingerprintOf } from '../base/hash';
import { closeDevice } from '../engine/device';
import { parseLanguages } from '../formats/languages';
import { readLines } from '../formats/lines';
import { readContrastiveSets } from '../formats/read-contrastive';
import { readCorpus } from '../formats/read-corpus';
import { splitCorpusId } from '../jobs/create-study';
import { createEngineApi } from '../jobs/engine';
import type { StudyProgress } from '../jobs/engine-api';
import type { DeviceRequest } from '../jobs/session';
import { studyRecords, writeBundle } from '../study/bundle/write';
import { Library } from '../study/library';
import { parseRecipeText } from '../study/plan';
import type { Recipe } from '../study/recipe';
import { builtInRecipe } from '../study/recipes';
import type { StudyRecord } from '../study/records';
import { plural } from '../study/report-format';
import type { SizeName } from '../study/settings';
import { saveCorpus, saveSet } from '../study/stored/data';
import { FolderStorage } from './folder-storage';
import { openFile, openFiles } from './input-files';
import { importPretrained } from './model-files';
import { nodeHost } from './node-host';
import { printNote, printResult } from './output';
import { writeStudyResults } from './study-results';
import { writeWhole } from './write-file';

export interface StudyOptions extends DeviceRequest {
  out: string;
  seed?: number[];
  corpus?: string[];
  langs?: string;
  contrastive?: string[];
  size?: SizeName;
  steps?: number;
  bundle?: string;
  json?: boolean;
}

const NOTE_INTERVAL_MS = 5_000;
const INTERRUPTED = 130;

export async function loadRecipe(name: string): Promise<Recipe> {
  const isFile = existsSync(name) ? statSync(name).isFile() : /[./\\]/.test(name);
  if (!isFile) return builtInRecipe(name);
  return parseRecipeText((await readLines(await openFile(name))).join('\n'), name);
}

/** The same files give the same record, so that a second run finds the first one's work. */
export async function importCorpus(library: Library, paths: string[], langs?: string): Promise<string> {
  const { name, languages, documents, format, notes } = await readCorpus(await openFiles(paths), {
    languages: langs === undefined ? undefined : parseLanguages(langs),
  });
  const saved = await saveCorpus(
    library,
    { name, languages, synthetic: false, history: [`Read as ${format}.`] },
    documents,
  );
  notes.forEach((note) => printNote(note));
  const earlier = (await library.list('corpora')).find(
    (other) => other.id !== saved.id && splitCorpusId(other) === splitCorpusId(saved),
  );
  if (earlier) await library.storage.remove('corpora', saved.id);
  return (earlier ?? saved).id;
}

export async function importSets(library: Library, paths: string[]): Promise<string[]> {
  const ids: string[] = [];
  for (const { name, family, items, languages, notes } of await readContrastiveSets(await openFiles(paths))) {
    notes.forEach((note) => printNote(note));
    const set = { name, family, items };
    ids.push(
      (await saveSet(library, { id: fingerprintOf(set), languages, synthetic: false, history: [] }, set)).id,
    );
  }
  return ids;
}

function describeStage(study: StudyRecord, progress: StudyProgress): string {
  if (progress.stage === 'prepare') return 'preparing the data';
  if (progress.stage === 'distil') return 'the teacher translates the data';
  if (progress.stage === 'evaluate') return `evaluating ${progress.system}`;
  const index =
    study.runs.find(({ seed }) => seed === progress.seed)?.modelIds.indexOf(progress.modelId) ?? 0;
  return `training ${study.recipe.models[index].name}`;
}

/** Prints a line when the stage changes, and now and then within it. */
function progressPrinter(study: StudyRecord): (progress: StudyProgress) => void {
  let last = { stage: '', time: 0 };
  return (progress) => {
    const stage = `seed ${progress.seed}, ${describeStage(study, progress)}`;
    const ended = progress.stage === 'train' && progress.state.stopped;
    if (stage === last.stage && !ended && performance.now() - last.time < NOTE_INTERVAL_MS) return;
    last = { stage, time: performance.now() };
    const facts = [`${Math.floor(100 * progress.fraction)}%`];
    if (progress.stage === 'train' && progress.state.step > 0) {
      const { step, losses, validations } = progress.state;
      facts.push(`step ${step}`, `loss ${losses[losses.length - 1].loss.toFixed(3)}`);
      facts.push(...validations.slice(-1).map(({ perplexity }) => `dev perplexity ${perplexity.toFixed(2)}`));
      facts.push(`${Math.round(progress.tokensPerSecond)} tokens/s`);
    }
    if (progress.secondsLeft) facts.push(`${Math.ceil(progress.secondsLeft)} s left`);
    printNote(`${stage}: ${facts.join(', ')}`);
  };
}

export async function runStudyCommand(name: string, options: StudyOptions): Promise<void> {
  const recipe = await loadRecipe(name);
  return runRecipe((library) => importPretrained(library, recipe, dirname(name)), options);
}

/** `recipeFor` stores whatever models the recipe starts from. */
export async function runRecipe(
  recipeFor: (library: Library) => Promise<Recipe>,
  options: StudyOptions,
): Promise<void> {
  await mkdir(options.out, { recursive: true });
  const library = new Library(new FolderStorage(join(options.out, 'library')));
  await library.storage.sweep();
  const recipe = await recipeFor(library);
  const corpusId = options.corpus && (await importCorpus(library, options.corpus, options.langs));
  const setIds = options.contrastive && (await importSets(library, options.contrastive));

  const engine = createEngineApi(library, nodeHost(), options);
  try {
    const { size, steps, seed: seeds } = options;
    const created = await engine.createStudy({ recipe, corpusId, setIds, size, steps, seeds });
    const device = await engine.describeDevice();
    printNote(
      `${created.name}, on ${device.name}${device.kind === 'wasm' ? ` with ${plural(device.threads, 'thread')}` : ''}`,
    );
    const pause = (): void => void engine.pauseStudy(created.id);
    process.once('SIGINT', pause).once('SIGTERM', pause);
    const study = await engine.runStudy(created.id, progressPrinter(created));
    if (study.status !== 'finished') {
      printNote('Paused and saved. Run the same command again to resume.');
      process.exitCode = INTERRUPTED;
      return;
    }
    const { json, text } = await writeStudyResults(library, study, options.out);
    if (options.bundle) {
      const records = await studyRecords(library, study.id);
      await writeWhole(options.bundle, writeBundle(library, records, { kind: 'study', name: study.name }));
    }
    printResult(options, json, () => text);
  } finally {
    closeDevice();
  }
}
