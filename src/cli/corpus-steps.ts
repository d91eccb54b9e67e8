/** Cleaning, splitting and merging for `segue corpus`. Nothing is held in memory: each step reads the one before. */
import { fileError, InputError } from '../base/errors';
import { plural } from '../base/wording';
import { Cleaner, PAPER_FILTERS, type Cleaning, type CleaningReport } from '../corpus/clean';
import type { Document } from '../corpus/documents';
import { checkMergeable, describeMerge, mergeCorpora, type MergePart } from '../corpus/merge';
import { describeSplit, withSplits } from '../corpus/split';
import { excerpt } from '../formats/wording';
import type { StepFlags } from './commands/corpus-steps';

export interface BuiltCorpus extends MergePart {
  /** The steps so far, as on a corpus's card. */
  history: string[];
  dropped: CleaningReport['dropped'];
}

export interface Tally {
  documents: number;
  pairs: number;
}

const EXAMPLES_SHOWN = 3;

/** The same documents, counted into `tally` each time that they are read. */
export function tallied(documents: AsyncIterable<Document>, tally: Tally): AsyncIterable<Document> {
  return {
    async *[Symbol.asyncIterator]() {
      [tally.documents, tally.pairs] = [0, 0];
      for await (const document of documents) {
        tally.documents += 1;
        tally.pairs += document.pairs.length;
        yield document;
      }
    },
  };
}

export async function startsSplit(documents: AsyncIterable<Document>): Promise<boolean> {
  for await (const { split } of documents) return split !== undefined;
  return false;
}

function cleaningOf(flags: StepFlags): Cleaning | undefined {
  const { maxRatio, minAlphanumeric, maxWords, chapters: splitChapters, minBlock, maxBlock } = flags;
  const given = Object.entries({
    maxRatio,
    minAlphanumeric,
    maxWords,
    splitChapters,
    minBlock,
    maxBlock,
  }).filter(([, value]) => value !== undefined);
  if (!flags.clean && given.length === 0) return undefined;
  return { ...(flags.clean && PAPER_FILTERS), ...Object.fromEntries(given) };
}

async function cleaned(corpus: BuiltCorpus, cleaning: Cleaning): Promise<BuiltCorpus> {
  const counter = new Cleaner(cleaning);
  for await (const block of counter.cleanAll(corpus.content)) void block;
  return {
    ...corpus,
    content: { [Symbol.asyncIterator]: () => new Cleaner(cleaning).cleanAll(corpus.content) },
    history: [...corpus.history, counter.describe()],
    dropped: counter.report.dropped,
  };
}

async function split(
  corpus: BuiltCorpus,
  { seed, dev, test, minHeldOut, merge }: StepFlags,
): Promise<BuiltCorpus> {
  const options = { seed, devPairs: dev, testPairs: test, minHeldOutBlock: minHeldOut };
  const content = await withSplits(corpus.content, options).catch((error: unknown) => {
    throw merge && error instanceof InputError ? fileError(corpus.name, undefined, error.message) : error;
  });
  return { ...corpus, content, isSplit: true, history: [...corpus.history, describeSplit(options)] };
}

/** As in TANDO, each domain is cleaned and split by itself, so that dev and test have some of each. */
export async function buildCorpus(corpora: readonly BuiltCorpus[], flags: StepFlags): Promise<BuiltCorpus> {
  const languages = flags.merge ? checkMergeable(corpora) : undefined;
  const cleaning = cleaningOf(flags);
  const parts: BuiltCorpus[] = [];
  for (const corpus of corpora) {
    const clean = cleaning ? await cleaned(corpus, cleaning) : corpus;
    parts.push(flags.split ? await split(clean, flags) : clean);
  }
  if (!flags.merge) return parts[0];
  return {
    name: parts.map(({ name }) => name).join(' + '),
    languages,
    isSplit: parts.some(({ isSplit }) => isSplit),
    content: mergeCorpora(parts),
    history: describeMerge(parts),
    dropped: parts.flatMap(({ dropped }) => dropped),
  };
}

/** Paragraphs for people: each step, and some of what was dropped for each reason. */
export function describeSteps({ history, dropped }: BuiltCorpus, kept: Tally): string[] {
  if (history.length === 0) return [];
  return [
    [...history, `Kept ${plural(kept.pairs, 'pair')} in ${plural(kept.documents, 'context block')}.`].join(
      '\n',
    ),
    ...dropped.map(({ pairs, reason, examples }) =>
      [
        `Dropped ${plural(pairs, 'pair')} ${reason}:`,
        ...examples
          .slice(0, EXAMPLES_SHOWN)
          .map(({ source, target }) => `  ${excerpt(source)}  ${excerpt(target)}`),
      ].join('\n'),
    ),
  ];
}
