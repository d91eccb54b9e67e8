/**
 * The steps that build a corpus, as the page and `segue corpus` both take them. Each gives a corpus that reads
 * the one before, so nothing is held in memory.
 */
import { Cleaner, type Cleaning, type CleaningReport } from './clean';
import type { ContrastiveItem } from './contrastive';
import type { Split } from './documents';
import { checkMergeable, describeMerge, mergeCorpora, type MergePart } from './merge';
import { Miner, type MiningOptions } from './mining/mine';
import { describeSplit, withSplits, type SplitOptions } from './split';

export interface Corpus extends MergePart {
  /** The steps so far, as on its card. */
  history: string[];
}

/** Reads the corpus once, for the report. */
export async function cleaned(
  corpus: Corpus,
  cleaning: Cleaning,
): Promise<Corpus & { report: CleaningReport }> {
  const counter = new Cleaner(cleaning);
  for await (const block of counter.cleanAll(corpus.content)) void block;
  return {
    ...corpus,
    content: { [Symbol.asyncIterator]: () => new Cleaner(cleaning).cleanAll(corpus.content) },
    history: [...corpus.history, counter.describe()],
    report: counter.report,
  };
}

/** Reads the corpus once, for the sizes of its documents. */
export async function split(corpus: Corpus, options: SplitOptions): Promise<Corpus> {
  const content = await withSplits(corpus.content, options);
  return { ...corpus, content, isSplit: true, history: [...corpus.history, describeSplit(options)] };
}

export function merged(parts: readonly Corpus[]): Corpus {
  return {
    name: parts.map(({ name }) => name).join(' + '),
    languages: checkMergeable(parts),
    isSplit: parts.some(({ isSplit }) => isSplit),
    content: mergeCorpora(parts),
    history: describeMerge(parts),
  };
}

export type CorpusPart = Split | 'all';

/** A model that is trained on the corpus must not have seen the items. */
export const usualMinedPart = (isSplit: boolean): CorpusPart => (isSplit ? 'test' : 'all');

export interface Mined {
  items: ContrastiveItem[];
  /** How many sentences qualified. */
  matches: number;
  /** Where they were looked for, in words. */
  place: string;
}

export async function mined(
  corpus: Corpus,
  options: MiningOptions,
  part = usualMinedPart(corpus.isSplit),
): Promise<Mined> {
  const miner = new Miner(options);
  for await (const document of corpus.content)
    if (part === 'all' || document.split === part) miner.add(document);
  const place = `${part === 'all' ? '' : `the ${part} split of `}“${corpus.name}”`;
  return { items: miner.finish(place), matches: miner.matches, place };
}
