/** `segue contrastive`: one system on one contrastive set. */
import { resolve } from 'node:path';
import { InputError } from '../base/errors';
import { fingerprintOf } from '../base/hash';
import { countCandidates, type ContrastiveSet } from '../corpus/contrastive';
import { DEFAULT_SAMPLE_SEED, sampledItems, sampleIndices } from '../corpus/sample';
import { baseName } from '../formats/input-file';
import { readLines } from '../formats/lines';
import { readContrastiveSet } from '../formats/read-contrastive';
import { readScores } from '../formats/scores';
import { writeContrastiveJsonl } from '../formats/write-jsonl';
import type { Outputs } from '../library/outputs';
import { groupScores, scoreFile, setLines, setTranslations } from '../evaluation/outside/lines';
import { reportOn } from '../evaluation/report/build';
import type { SystemData } from '../evaluation/report/data';
import type { Report, ReportSettings } from '../evaluation/report/types';
import type { TableFormat } from '../formats/table-export';
import { contrastiveJson, contrastiveText } from './contrastive-output';
import { openFile, openFiles } from './input-files';
import { printNote, printResult, printWarning } from './output';
import { readOptions, type ReadFlags } from './read-options';
import type { JudgedModelOptions } from './contrastive-model';
import { writeInto, writeWhole } from './write-file';

export interface ContrastiveOptions
  extends Pick<ReportSettings, 'ties' | 'forms'>, Omit<JudgedModelOptions, 'model'>, ReadFlags {
  scores?: string;
  maximize?: boolean;
  hyp?: string;
  exportLines?: string;
  out?: string;
  model?: string;
  outScores?: string;
  outHyp?: string;
  sample?: number;
  seed?: number;
  join?: string;
  baseline?: string;
  tokenize: ReportSettings['tokeniser'];
  lowercase?: boolean;
  table?: TableFormat;
  json?: boolean;
}

/** A system's file, read before the set is, since its length can tell which set is meant. */
interface SystemFile {
  name: string;
  lines: number;
  outputsOn(set: ContrastiveSet): Outputs;
}

async function readSystemFile(name: string, options: ContrastiveOptions): Promise<SystemFile> {
  const file = await openFile(name);
  if (options.hyp !== undefined || options.generate) {
    const lines = await readLines(file);
    return {
      name,
      lines: lines.length,
      outputsOn: (set) => ({ translations: setTranslations(set, name, lines, options.join) }),
    };
  }
  const scores = await readScores(file);
  return {
    name,
    lines: scores.length,
    outputsOn: (set) => ({ scores: groupScores(set, name, scores, options.maximize ?? false) }),
  };
}

async function runModel(
  set: ContrastiveSet,
  model: string,
  options: ContrastiveOptions,
): Promise<{ name: string; outputs: Outputs; signature: string }> {
  const { runModelOnSet } = await import('./contrastive-model');
  const { outputs, signature } = await runModelOnSet(set, { ...options, model });
  if (outputs.scores && options.outScores !== undefined)
    await writeWhole(options.outScores, scoreFile(outputs.scores));
  if (outputs.translations && options.outHyp !== undefined)
    await writeWhole(options.outHyp, `${outputs.translations.join('\n')}\n`);
  return { name: model, outputs, signature };
}

async function exportLines(set: ContrastiveSet, folder: string, options: ContrastiveOptions): Promise<void> {
  const contents = Object.entries(setLines(set, { context: options.context, separator: options.join }));
  const files = contents.map(([name]) => resolve(folder, name));
  await writeInto(folder, contents);
  printResult(options, { items: set.items.length, candidates: countCandidates(set.items), files }, () =>
    [
      `Translate each line of ${files[0]}, and pass the result to --hyp.`,
      ...(files.length > 1
        ? [
            `Or score each line of ${files[2]} as a translation of that line of ${files[1]}, and pass one number a line to --scores.`,
          ]
        : []),
    ].join('\n'),
  );
}

const SET_ID = 'set';

/** The report that the page would give for these systems, though nothing is stored. */
function reportOf(
  set: ContrastiveSet,
  systems: { name: string; outputs: Outputs }[],
  options: ContrastiveOptions,
): Report {
  const { name, family, items } = set;
  const { ties, forms, tokenize: tokeniser, lowercase = false } = options;
  const common = { id: SET_ID, name, createdAt: 0 };
  const record = {
    ...common,
    synthetic: false,
    history: [],
    hash: fingerprintOf(items),
    family,
    items: items.length,
  };
  const sameNames = new Set(systems.map((system) => baseName(system.name))).size < systems.length;
  const entries = systems.map((system): SystemData => ({
    id: system.name,
    name: sameNames ? system.name : baseName(system.name),
    origin: { kind: 'files', files: [system.name] },
    outputs: { sets: { [SET_ID]: system.outputs } },
  }));
  const evaluation = { ...common, setIds: [SET_ID], systems: entries };
  return reportOn(
    { record: evaluation, sets: [{ record, set }], systems: entries },
    { ties, forms, tokeniser, lowercase },
  );
}

export async function runContrastive(paths: string[], options: ContrastiveOptions): Promise<void> {
  const path = options.scores ?? options.hyp;
  const { model } = options;
  if (model === undefined && (options.perToken || options.generate || options.outScores !== undefined))
    throw new InputError('--per-token, --generate and --out-scores go with --model.');
  if (!options.generate && (options.beam ?? options.outHyp) !== undefined)
    throw new InputError('--beam and --out-hyp go with --generate.');
  if (options.sample === undefined && options.seed !== undefined)
    throw new InputError('--seed goes with --sample.');
  if ((path ?? model ?? options.exportLines ?? options.out) === undefined)
    throw new InputError(
      'Say what to judge: --scores F, --hyp F or --model M. Or write the lines for a system with --export-lines DIR.',
    );
  if (path !== undefined && options.context !== undefined)
    printWarning('--context goes with --model or --export-lines, so it is ignored.');
  const own = path === undefined ? undefined : await readSystemFile(path, options);
  const baseline =
    options.baseline === undefined ? undefined : await readSystemFile(options.baseline, options);
  const whole = await readContrastiveSet(await openFiles(paths), { ...readOptions(options), goesWith: own });
  for (const note of whole.notes) printNote(note);
  const drawn = sampleIndices(whole.items, options.sample ?? Infinity, options.seed ?? DEFAULT_SAMPLE_SEED);
  const set = { ...whole, items: sampledItems(whole.items, drawn) };
  /** A file may answer the whole set, or only the sample. */
  function outputsOf({ lines, outputsOn }: SystemFile): Outputs {
    if (![whole.items.length, countCandidates(whole.items)].includes(lines)) return outputsOn(set);
    const { scores, translations } = outputsOn(whole);
    return {
      scores: scores && drawn.map((i) => scores[i]),
      translations: translations && drawn.map((i) => translations[i]),
    };
  }
  if (options.out !== undefined) {
    await writeWhole(options.out, writeContrastiveJsonl(set));
    return printResult(options, { items: set.items.length }, () => `Wrote ${set.name} to ${options.out}.`);
  }
  if (options.exportLines !== undefined) return exportLines(set, options.exportLines, options);

  const systems = [baseline, own].flatMap((file) =>
    file ? { name: file.name, outputs: outputsOf(file) } : [],
  );
  const scored = model === undefined ? undefined : await runModel(set, model, options);
  if (scored) systems.push(scored);
  const report = reportOf(set, systems, options);
  for (const { kind, caution, text } of report.notes)
    if (kind !== 'direction' || model === undefined) (caution ? printWarning : printNote)(text);
  const { contrastive, generative } = report.systems[systems.length - 1].sets[SET_ID];
  const accuracy = contrastive ?? generative;
  if (accuracy && scored) accuracy.signature += `|${scored.signature}`;
  printResult(options, contrastiveJson(report), () => contrastiveText(report, options.table));
}
