/** How a model uses context over a test set, as plain data. */
import type { Tally } from '../metrics/contrastive';
import type { Estimate } from '../metrics/figures';
import type { Context, Languages } from '../corpus/documents';

export interface AnalysisRequest {
  modelId: string;
  /** The model's direction, where the data does not state its languages. */
  languages?: Languages;
  /** A contrastive set; a corpus, whose test split is used; or a ready-made model, for its generated test set. */
  data: { collection: 'sets' | 'corpora' | 'models'; id: string };
  /** Larger data is sampled evenly down to about this many sentences. */
  limit: number;
}

export interface Sensitivity {
  /** In nats a sentence. */
  cxmi: Estimate;
  /** Where the data has right and wrong candidates. */
  accuracy?: Tally;
}

export const CONTEXT_KINDS = ['true', 'random'] as const;
export type ContextKind = (typeof CONTEXT_KINDS)[number];

export interface Trial extends Sensitivity {
  /** Where items are tagged with the distance of their cue. */
  byDistance: (Sensitivity & { distance: string })[];
}

export interface WordGain {
  word: string;
  count: number;
  /** The mean, in nats. */
  pcxmi: number;
  /** Where it gained most. */
  example: { source: string; context: Context };
}

export interface Analysis {
  dataName: string;
  signature: string;
  /** Sentences used, and how many the data has. */
  count: number;
  total: number;
  /** By context size, from 0. It ends early where no sentence has more context. */
  sizes: Record<ContextKind, Trial>[];
  /** The size that `words` and `favourite` were measured at: that of training, if the data has as much. */
  usualSize: number;
  words: WordGain[];
  /** A class that the model nearly always picks, although the answers are spread more evenly. */
  favourite?: string;
}
