/** BLEU, chrF and TER for several systems at once, with intervals and tests against the first. */
import { range } from '../base/collections';
import { InputError } from '../base/errors';
import { bleu, describeBleu, lacksFourGrams, NO_FOUR_GRAMS } from './bleu';
import { chrf } from './chrf';
import { groupIndices, type Estimate } from './figures';
import { correctAcrossSystems, type Comparison } from './inference';
import {
  bootstrap,
  BOOTSTRAP_RESAMPLES,
  bootstrapP,
  DEFAULT_SEED,
  lowestP,
  RANDOMISATION_TRIALS,
  randomisationP,
  summarise,
  type Sample,
} from './resampling';
import { terOptionsFor, tokeniserFor, unspacedScriptOf } from './scripts';
import { measure, signatureOf, type Metric, type References, type Statistics } from './statistics';
import { ter } from './ter';
import { BLEU_TOKENISERS, type BleuTokeniser, type TerOptions } from './tokenisers';

export const METRIC_NAMES = ['bleu', 'chrf', 'chrf++', 'ter'] as const;
export type MetricName = (typeof METRIC_NAMES)[number];
export const METRIC_LABELS: Record<MetricName, string> = {
  bleu: 'BLEU',
  chrf: 'chrF',
  'chrf++': 'chrF++',
  ter: 'TER',
};

export const SIGNIFICANCE_TESTS = ['bootstrap', 'randomisation'] as const;

/** `auto` goes by the script of the references, for TER too unless it has options of its own. */
export const TOKENISER_CHOICES = ['auto', ...BLEU_TOKENISERS] as const;
export type TokeniserChoice = (typeof TOKENISER_CHOICES)[number];

export interface QualitySettings {
  metrics: MetricName[];
  tokeniser: TokeniserChoice;
  /** For BLEU and chrF. TER ignores case unless `ter` says otherwise. */
  lowercase: boolean;
  ter?: TerOptions;
  test: (typeof SIGNIFICANCE_TESTS)[number];
  /** What is resampled. Sentences of one document are not independent, so documents are the cautious choice. */
  unit: 'sentence' | 'document';
  /** Of the significance test; by default sacreBLEU's 1,000 or 10,000. */
  resamples?: number;
  seed: number;
}

export const DEFAULT_QUALITY: QualitySettings = {
  metrics: ['bleu', 'chrf'],
  tokeniser: 'auto',
  lowercase: false,
  test: 'bootstrap',
  unit: 'sentence',
  seed: DEFAULT_SEED,
};

export interface Score extends Estimate {
  /** The mean over the bootstrap's resamples. */
  mean: number;
  signature: string;
  /** BLEU's precisions, brevity penalty and lengths. */
  details?: string;
  /** Why the score misleads. */
  warning?: string;
  /** Absent for the first system. */
  comparison?: Comparison;
}

export type Scores = Partial<Record<MetricName, Score>>;

type Resolved = QualitySettings & { tokeniser: BleuTokeniser };

export function settingsFor(references: readonly References[], settings: QualitySettings): Resolved {
  const { tokeniser, ter = {} } = settings;
  if (tokeniser !== 'auto') return { ...settings, tokeniser };
  const script = unspacedScriptOf(references.map(([first]) => first));
  const chosen = Object.values(ter).some(Boolean) ? ter : terOptionsFor(script);
  return { ...settings, tokeniser: tokeniserFor(script), ter: chosen };
}

export function createMetric(name: MetricName, settings: Resolved): Metric {
  const { tokeniser, lowercase } = settings;
  switch (name) {
    case 'bleu':
      return bleu({ tokeniser, lowercase });
    case 'chrf':
      return chrf({ lowercase, wordOrder: 0 });
    case 'chrf++':
      return chrf({ lowercase, wordOrder: 2 });
    case 'ter':
      return ter(settings.ter);
  }
}

export interface TestData {
  /** [system][segment] */
  systems: readonly (readonly string[])[];
  /** [segment][reference] */
  references: readonly References[];
  /** The document of each segment; without it, each segment is resampled alone. */
  documents?: readonly (number | string)[];
}

/** Reads the text once; the whole set, and any slice of it, is then scored from the statistics. */
export class QualityScorer {
  private readonly measured: { name: MetricName; metric: Metric; tables: Statistics[] }[];

  constructor(
    private readonly data: TestData,
    private readonly settings: QualitySettings = DEFAULT_QUALITY,
  ) {
    const resolved = settingsFor(data.references, settings);
    this.measured = settings.metrics.map((name) => {
      const metric = createMetric(name, resolved);
      return { name, metric, tables: measure(metric, data.systems, data.references) };
    });
  }

  /** Each system's scores on the given segments. */
  score(segments: readonly number[] = range(this.data.references.length)): Scores[] {
    if (segments.length === 0) throw new InputError('There are no sentences to score.');
    const { systems, documents } = this.data;
    const { test, unit, seed, resamples } = this.settings;
    const byDocument = unit === 'document' && documents !== undefined;
    const units = [...groupIndices(segments, (index) => (byDocument ? documents[index] : index)).values()];
    const samples = this.measured.map(({ metric, tables }) =>
      tables.map((table): Sample => ({ statistics: table.merge(units), score: metric.score })),
    );
    const count = (test === 'bootstrap' && resamples) || BOOTSTRAP_RESAMPLES;
    const trials = resamples ?? RANDOMISATION_TRIALS;
    const resampled = bootstrap(samples.flat(), { count, seed });
    const method = test === 'bootstrap' || systems.length === 1 ? `bs:${count}` : `ar:${trials}`;
    const resampling = `${method}|seed:${seed}${byDocument ? '|unit:doc' : ''}`;
    const references = segments.map((index) => this.data.references[index]);
    const identical = systems.map((lines) => segments.every((index) => lines[index] === systems[0][index]));

    const results = systems.map((): Scores => ({}));
    this.measured.forEach(({ name, metric }, position) => {
      const [baseline, ...others] = samples[position];
      const draws = resampled.slice(position * systems.length);
      const sums = samples[position].map(({ statistics }) => statistics.sum());
      const values = sums.map((total) => metric.score(total));
      const comparisons = correctAcrossSystems(
        others.map((sample, index) => {
          const difference = values[index + 1] - values[0];
          const p =
            test === 'bootstrap'
              ? bootstrapP(difference, draws[0], draws[index + 1])
              : randomisationP(baseline, sample, { count: trials, seed });
          const floor = lowestP(baseline.statistics, sample.statistics);
          return { difference, p: Math.max(p, floor), identical: identical[index + 1] };
        }),
      );
      results.forEach((scores, system) => {
        scores[name] = {
          value: values[system],
          ...summarise(draws[system]),
          count: segments.length,
          signature: signatureOf(metric, references, resampling),
          ...(name === 'bleu' && { details: describeBleu(sums[system]) }),
          ...(name === 'bleu' && lacksFourGrams(sums[system]) && { warning: NO_FOUR_GRAMS }),
          ...(system > 0 && { comparison: comparisons[system - 1] }),
        };
      });
    });
    return results;
  }
}
