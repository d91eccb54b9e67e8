/** The steps that the flags of `segue corpus` ask for, in their order. */
import { fileError, InputError } from '../base/errors';
import { plural } from '../base/wording';
import { PAPER_FILTERS, type Cleaning, type CleaningReport } from '../corpus/clean';
import type { Document } from '../corpus/documents';
import { checkMergeable } from '../corpus/merge';
import { cleaned, merged, split, type Corpus } from '../corpus/steps';
import { excerpt } from '../formats/wording';
import type { StepFlags } from './commands/corpus-steps';

export interface BuiltCorpus extends Corpus {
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

async function splitAsAsked(
  corpus: Corpus,
  { seed, dev, test, minHeldOut, merge }: StepFlags,
): Promise<Corpus> {
  const options = { seed, devPairs: dev, testPairs: test, minHeldOutBlock: minHeldOut };
  return split(corpus, options).catch((error: unknown) => {
    throw merge && error instanceof InputError ? fileError(corpus.name, undefined, error.message) : error;
  });
}

/** As in TANDO, each domain is cleaned and split by itself, so that dev and test have some of each. */
export async function buildCorpus(corpora: readonly Corpus[], flags: StepFlags): Promise<BuiltCorpus> {
  if (flags.merge) checkMergeable(corpora);
  const cleaning = cleaningOf(flags);
  const parts: Corpus[] = [];
  const dropped: BuiltCorpus['dropped'] = [];
  for (const corpus of corpora) {
    const clean = cleaning && (await cleaned(corpus, cleaning));
    dropped.push(...(clean?.report.dropped ?? []));
    parts.push(flags.split ? await splitAsAsked(clean ?? corpus, flags) : (clean ?? corpus));
  }
  return { ...(flags.merge ? merged(parts) : parts[0]), dropped };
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
