/** `segue score`: translations against references, line by line. */
import { plural } from '../base/wording';
import { groupIndices } from '../metrics/figures';
import {
  METRIC_LABELS,
  QualityScorer,
  type MetricName,
  type QualitySettings,
  type Score,
  type Scores,
} from '../metrics/quality';
import { describeComparison } from '../base/report-format';
import { emptyReferencesNote } from '../evaluation/report/notes';
import { scoreCell } from '../evaluation/report/tables';
import { exportTable, legendOf, toText, type Table, type TableFormat } from '../formats/table-export';
import { printResult, printWarning } from './output';
import { readScoreFiles, type ScoreFiles } from './score-files';

export interface ScoreOptions
  extends ScoreFiles, Pick<QualitySettings, 'metrics' | 'test' | 'resamples' | 'seed'> {
  tokenize: QualitySettings['tokeniser'];
  lowercase?: boolean;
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

function describe(table: Table, names: string[], results: Scores[], metrics: MetricName[]): string {
  const about = metrics.flatMap((name) => [
    `${METRIC_LABELS[name]}: ${results[0][name]?.signature}`,
    ...results.flatMap(({ [name]: score }, system) => {
      const facts = [score?.details, score?.comparison && describeComparison(score.comparison)].filter(
        Boolean,
      );
      return facts.length > 0 ? `  ${names[system]}: ${facts.join('; ')}` : [];
    }),
  ]);
  return [toText(table), '', `${table.title}. ${legendOf(table)}`, ...about].join('\n');
}

export async function runScore(options: ScoreOptions): Promise<void> {
  const { metrics, baseline } = options;
  const { names, systems, references, documents, domains } = await readScoreFiles(options);
  const scorer = new QualityScorer({ systems, references, documents }, settingsOf(options));
  const results = scorer.score();
  const slices = [...groupIndices(domains?.keys() ?? [], (index) => domains?.[index])].map(
    ([label, segments]) => ({
      label,
      results: scorer.score(segments),
    }),
  );

  // A line that is blank in every file parts two documents, and changes no score.
  const isBlank = (line: string): boolean => line.trim() === '';
  const isBoundary = (at: number): boolean =>
    references[at].every(isBlank) && systems.every((lines) => isBlank(lines[at]));
  const empty = references.filter((segment, at) => segment.some(isBlank) && !isBoundary(at)).length;
  if (empty > 0) printWarning(emptyReferencesNote(empty));
  results.forEach(({ bleu }, system) => bleu?.warning && printWarning(`${names[system]}: ${bleu.warning}`));

  const table: Table = {
    title: `Scores on ${plural(references.length, 'line')}`,
    columns: ['System', ...(domains ? ['Domain'] : []), ...metrics.map((name) => METRIC_LABELS[name])],
    rows: [{ label: 'all', results }, ...slices].flatMap((slice) =>
      slice.results.map((scores, system) => [
        names[system],
        ...(domains ? [slice.label] : []),
        ...metrics.map((name) => scoreCell(scores[name])),
      ]),
    ),
  };
  const json = (scores: Scores): object => scoresJson(scores, names.length > 1);
  const value = {
    ...json(results[baseline === undefined ? 0 : 1]),
    systems: names.map((name, system) => ({
      name,
      ...json(results[system]),
      ...(domains && {
        domains: Object.fromEntries(slices.map((slice) => [slice.label, json(slice.results[system])])),
      }),
    })),
  };
  printResult(options, value, () =>
    options.table ? exportTable(table, options.table).trimEnd() : describe(table, names, results, metrics),
  );
}
