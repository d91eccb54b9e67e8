/** A finished study as ordinary files beside its library, and as the figures that `segue study` prints. */
import { resolve } from 'node:path';
import { joinLines } from '../formats/lines';
import { writeContrastiveJsonl } from '../formats/write-jsonl';
import type { Library } from '../library/library';
import type { StudyRecord } from '../library/records';
import { buildReport } from '../evaluation/report/build';
import { corpusTable, setTable } from '../evaluation/report/tables';
import type { Report, SystemReport } from '../evaluation/report/types';
import { buildStudyResults } from '../studies/results/build';
import { resultsText } from '../studies/results/text';
import { readSet, readTestDocuments } from '../library/stored/data';
import { storedModelFile } from '../models/stored';
import { readOutputs } from '../library/stored/outputs';
import { toText } from '../formats/table-export';
import { htmlReport } from '../ui/report/html-report';
import { writeWhole } from './write-file';

type Write = (path: string, content: Parameters<typeof writeWhole>[1]) => Promise<string>;

/** Numbered, since names that differ only in case or punctuation would otherwise share a file. */
const fileName = (index: number, name: string): string =>
  `${index + 1}-${name.replace(/[^\p{L}\p{N}]+/gu, '-')}`;

const modelPath = (seed: number, index: number, name: string): string =>
  `seed-${seed}/models/${fileName(index, name)}.safetensors`;
const outputPath = (seed: number, index: number, name: string): string =>
  `seed-${seed}/outputs/${fileName(index, name)}.txt`;
const setPath = (index: number, key: string): string => `test/${fileName(index, key)}.jsonl`;

/** What every study writes into its folder. */
export const PATHS = {
  library: 'library',
  source: 'test/source.txt',
  reference: 'test/reference.txt',
  outputReference: 'test/output-reference.txt',
  report: 'report.html',
  results: 'results.json',
};

/** What this study writes besides. */
export async function ownPaths(library: Library, { runs, recipe, setIds }: StudyRecord): Promise<string[]> {
  const sets = await Promise.all(setIds.map((id) => library.get('sets', id)));
  return [
    ...runs.flatMap(({ seed }) => [
      ...recipe.models.map(({ name }, i) => modelPath(seed, i, name)),
      ...recipe.systems.map(({ name }, i) => outputPath(seed, i, name)),
    ]),
    ...setKeys({ sets }).map((key, i) => setPath(i, key)),
  ];
}

/** A name that an earlier set has too gets a number. */
function setKeys({ sets }: { sets: { name: string }[] }): string[] {
  return sets.map(({ name }, i) =>
    sets.findIndex((set) => set.name === name) < i ? `${name}-${i + 1}` : name,
  );
}

export function figuresOf(system: SystemReport, report: Report): object {
  const { quality, changed, cxmi, retranslated } = system.corpus ?? { quality: {} };
  const sets = setKeys(report).map((key, i) => {
    const { contrastive, generative, ...result } = system.sets[report.sets[i].id];
    const groups = ((contrastive ?? generative)?.groups ?? []).map(
      ({ tag, values }) =>
        [
          tag,
          Object.fromEntries(
            values.map(({ label, hits, count }) => [label, { correct: hits, total: count }]),
          ),
        ] as const,
    );
    const figures = {
      correct: contrastive?.hits ?? null,
      total: contrastive?.count ?? report.sets[i].count,
      generatedCorrect: generative?.hits ?? null,
      ties: contrastive?.ties ?? null,
      changed: result.changed?.value ?? null,
      cxmi: result.cxmi?.perToken.value ?? null,
      groups: Object.fromEntries(groups),
    };
    return [key, figures] as const;
  });
  return {
    bleu: quality.bleu?.value ?? null,
    chrf: quality.chrf?.value ?? null,
    changed: changed?.value ?? null,
    cxmi: cxmi?.perToken.value ?? null,
    retranslated: retranslated ?? 0,
    trainedTokens: system.trainedTokens,
    contrastive: Object.fromEntries(sets),
  };
}

async function writeRun(
  library: Library,
  study: StudyRecord,
  index: number,
  report: Report,
  write: Write,
): Promise<object[]> {
  const { seed, modelIds, evaluationId } = study.runs[index];
  const models = new Map<string, string>();
  for (const [i, { name }] of study.recipe.models.entries()) {
    const chunks = storedModelFile(library, modelIds[i]);
    models.set(name, await write(modelPath(seed, i, name), chunks));
  }
  const systems: object[] = [];
  for (const [i, system] of report.systems.entries()) {
    const { corpus } = await readOutputs(library, evaluationId, system.id);
    const output = await write(outputPath(seed, i, system.name), joinLines(corpus?.translations ?? []));
    const model = models.get(study.recipe.systems[i].model);
    systems.push({ name: system.name, model, output, ...figuresOf(system, report) });
  }
  return systems;
}

export function describe(report: Report): string {
  const { systems, corpus, sets, notes } = report;
  const tables = [
    ...(corpus ? [corpusTable(systems, corpus)] : []),
    ...sets.map((set) => setTable(systems, set)),
  ];
  return [
    report.name,
    ...tables.map((table) => `${table.title}\n${toText(table)}`),
    report.reading,
    ...notes.map(({ text }) => text),
  ].join('\n\n');
}

export async function writeStudyResults(
  library: Library,
  study: StudyRecord,
  out: string,
): Promise<{ json: object; text: string }> {
  const write: Write = async (name, content) => {
    const path = resolve(out, name);
    await writeWhole(path, content);
    return path;
  };
  const reports: Report[] = [];
  const seeds: { seed: number; systems: object[] }[] = [];
  for (const [i, { seed, evaluationId }] of study.runs.entries()) {
    reports.push(await buildReport(library, evaluationId));
    seeds.push({ seed, systems: await writeRun(library, study, i, reports[i], write) });
  }

  const testSets: [string, string][] = [];
  for (const [i, key] of setKeys(reports[0]).entries())
    testSets.push([
      key,
      await write(setPath(i, key), writeContrastiveJsonl(await readSet(library, study.setIds[i]))),
    ]);
  const documents = await readTestDocuments(library, study.corpusId);
  // A blank line ends each document, as `segue translate` reads and writes them.
  const byDocument = (side: 'source' | 'target'): string =>
    documents.map(({ pairs }) => joinLines(pairs.map((pair) => pair[side]))).join('\n');
  const testCorpus = {
    source: await write(PATHS.source, byDocument('source')),
    reference: await write(PATHS.reference, byDocument('target')),
    outputReference: await write(
      PATHS.outputReference,
      joinLines(documents.flatMap(({ pairs }) => pairs.map(({ target }) => target))),
    ),
  };

  const results = await buildStudyResults(library, study.id);
  const json = {
    seconds: study.seconds,
    testSets: Object.fromEntries(testSets),
    testCorpus,
    systems: seeds[0].systems,
    seeds,
    findings: results.findings,
    report: await write(PATHS.report, htmlReport(results)),
  };
  await write(PATHS.results, `${JSON.stringify(json, null, 2)}\n`);
  const figures = study.recipe.report || reports.length > 1 ? resultsText(results) : describe(reports[0]);
  return { json, text: `${figures}\n\nModels, outputs, results.json and report.html are in ${out}` };
}
