/** `segue score`: translations against references, line by line. */
import { fileError } from '../base/errors';
import { readLines, unequalLengthsError } from '../formats/lines';
import { groupIndices } from '../metrics/figures';
import {
  METRIC_LABELS,
  QualityScorer,
  type MetricName,
  type QualitySettings,
  type Score,
  type Scores,
} from '../metrics/quality';
import { looksChinese, type BleuTokeniser } from '../metrics/tokenisers';
import { describeComparison, formatCount } from '../study/report-format';
import { emptyReferencesNote } from '../study/report-notes';
import { scoreCell } from '../study/report-tables';
import { exportTable, legendOf, toText, type Table, type TableFormat } from '../study/table-export';
import { openFile } from './input-files';
import { printResult, printWarning } from './output';

export interface ScoreOptions extends Pick<QualitySettings, 'metrics' | 'test' | 'resamples' | 'seed'> {
  hyp: string[];
  ref: string[];
  baseline?: string;
  tokenize: BleuTokeniser;
  lowercase?: boolean;
  documents?: string;
  domains?: string;
  terCaseSensitive?: boolean;
  terNormalized?: boolean;
  terNoPunct?: boolean;
  terAsianSupport?: boolean;
  table?: TableFormat;
  json?: boolean;
}

function settingsOf(options: ScoreOptions): QualitySettings {
  const { metrics, test, resamples, seed, tokenize: tokeniser, lowercase = false } = options;
  const ter = {
    caseSensitive: options.terCaseSensitive,
    normalised: options.terNormalized,
    noPunctuation: options.terNoPunct,
    asianSupport: options.terAsianSupport,
  };
  return {
    metrics,
    test,
    resamples,
    seed,
    tokeniser,
    lowercase,
    ter,
    unit: options.documents ? 'document' : 'sentence',
  };
}

/** Returns a reader of files that must have as many lines as the first one read. */
function alignedReader(): (path: string) => Promise<string[]> {
  let first: { name: string; lines: number } | undefined;
  return async (name) => {
    const lines = await readLines(await openFile(name));
    if (!first && lines.length === 0)
      throw fileError(name, undefined, 'it is empty, so there is nothing to score.');
    first ??= { name, lines: lines.length };
    if (lines.length !== first.lines) throw unequalLengthsError({ name, lines: lines.length }, first);
    return lines;
  };
}

/** Without a test, a score's signature is sacreBLEU's plain one, and the resampling is named apart. */
function scoreJson({ value, signature, comparison, ...rest }: Score, tested: boolean): object {
  const [resampling = ''] = /\|(bs|ar):\d+\|seed:\d+(\|unit:doc)?/.exec(signature) ?? [];
  const signed = {
    signature: tested ? signature : signature.replace(resampling, ''),
    resampling: resampling.slice(1),
  };
  return { score: value, ...signed, ...rest, ...comparison };
}

function scoresJson(scores: Scores, tested: boolean): object {
  return Object.fromEntries(Object.entries(scores).map(([name, score]) => [name, scoreJson(score, tested)]));
}

function describe(table: Table, paths: string[], results: Scores[], metrics: MetricName[]): string {
  const about = metrics.flatMap((name) => [
    `${METRIC_LABELS[name]}: ${results[0][name]?.signature}`,
    ...results.flatMap(({ [name]: score }, system) => {
      const facts = [score?.details, score?.comparison && describeComparison(score.comparison)].filter(
        Boolean,
      );
      return facts.length > 0 ? `  ${paths[system]}: ${facts.join('; ')}` : [];
    }),
  ]);
  return [toText(table), '', `${table.title}. ${legendOf(table)}`, ...about].join('\n');
}

export async function runScore(options: ScoreOptions): Promise<void> {
  const { metrics, baseline } = options;
  const read = alignedReader();
  const paths = baseline === undefined ? options.hyp : [baseline, ...options.hyp];
  const texts: string[][] = [];
  for (const path of [...options.ref, ...paths]) texts.push(await read(path));
  const streams = texts.slice(0, options.ref.length);
  const systems = texts.slice(options.ref.length);
  const labels = async (path?: string): Promise<string[] | undefined> =>
    path === undefined ? undefined : (await read(path)).map((line) => line.split('\t')[0].trim());
  const [documents, domains] = [await labels(options.documents), await labels(options.domains)];

  const references = streams[0].map((_, index) => streams.map((lines) => lines[index]));
  const scorer = new QualityScorer({ systems, references, documents }, settingsOf(options));
  const results = scorer.score();
  const slices = [...groupIndices(domains?.keys() ?? [], (index) => domains?.[index])].map(
    ([label, segments]) => ({
      label,
      results: scorer.score(segments),
    }),
  );

  const empty = references.filter((segment) => segment.some((line) => line.trim() === '')).length;
  if (empty > 0) printWarning(emptyReferencesNote(empty));
  results.forEach(({ bleu }, system) => bleu?.warning && printWarning(`${paths[system]}: ${bleu.warning}`));
  if (metrics.includes('bleu') && !['zh', 'char'].includes(options.tokenize) && looksChinese(streams[0]))
    printWarning('The references look Chinese. Unless they are split into words, BLEU needs --tokenize zh.');

  const table: Table = {
    title: `Scores on ${formatCount(references.length)} sentences`,
    columns: ['System', ...(domains ? ['Domain'] : []), ...metrics.map((name) => METRIC_LABELS[name])],
    rows: [{ label: 'all', results }, ...slices].flatMap((slice) =>
      slice.results.map((scores, system) => [
        paths[system],
        ...(domains ? [slice.label] : []),
        ...metrics.map((name) => scoreCell(scores[name])),
      ]),
    ),
  };
  const json = (scores: Scores): object => scoresJson(scores, paths.length > 1);
  const value = {
    ...json(results[baseline === undefined ? 0 : 1]),
    systems: paths.map((name, system) => ({
      name,
      ...json(results[system]),
      ...(domains && {
        domains: Object.fromEntries(slices.map((slice) => [slice.label, json(slice.results[system])])),
      }),
    })),
  };
  printResult(options, value, () =>
    options.table ? exportTable(table, options.table).trimEnd() : describe(table, paths, results, metrics),
  );
}
