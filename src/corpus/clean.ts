/** The filters and context blocks of TANDO (section 3.1). Every dropped pair ends its block. */
import { z } from 'zod';
import { range, type Stream } from '../base/collections';
import { InputError } from '../base/errors';
import { describeFault, formatCount } from '../base/wording';
import { lengthInLetters, lengthInWords } from '../text/length';
import { blocksOf } from './blocks';
import type { Document, SentencePair } from './documents';

const count = z.number().int().min(1);

/** A filter that is absent is off. */
const cleaningSchema = z.strictObject({
  dropEmpty: z.boolean().optional(),
  maxRatio: z.number().min(1).optional(),
  dropPunctuation: z.boolean().optional(),
  /** A share of the characters other than spaces. */
  minAlphanumeric: z.number().min(0).max(1).optional(),
  maxWords: count.optional(),
  splitChapters: z.boolean().optional(),
  minBlock: count.optional(),
  maxBlock: count.optional(),
});
export type Cleaning = z.infer<typeof cleaningSchema>;

export const PAPER_FILTERS = {
  dropEmpty: true,
  maxRatio: 3,
  dropPunctuation: true,
  minAlphanumeric: 0.5,
  maxWords: 100,
} satisfies Cleaning;

export interface Dropped {
  /** Completes "12 pairs …". */
  reason: string;
  pairs: number;
  examples: (SentencePair & { document: string })[];
}

export interface CleaningReport {
  before: { documents: number; pairs: number };
  after: { documents: number; pairs: number };
  dropped: Dropped[];
}

interface Filter {
  reason: string;
  drops(pair: SentencePair): boolean;
}

const EXAMPLES = 20;
const ALPHANUMERIC = /[\p{L}\p{M}\p{N}]/gu;

function alphanumericShare(text: string): number {
  return (text.match(ALPHANUMERIC)?.length ?? 0) / (text.match(/\S/gu)?.length ?? 0);
}

/** A pair is counted under the first filter that drops it. Only the first judges an empty side. */
function filtersOf({ dropEmpty, dropPunctuation, minAlphanumeric, maxWords, maxRatio }: Cleaning): Filter[] {
  const filters: Filter[] = [];
  const eitherSide = (reason: string, test: (text: string) => boolean): number =>
    filters.push({ reason, drops: ({ source, target }) => test(source) || test(target) });

  if (dropEmpty) eitherSide('with an empty side', (text) => text.trim() === '');
  if (dropPunctuation) eitherSide('with only punctuation on a side', (text) => alphanumericShare(text) === 0);
  if (minAlphanumeric)
    eitherSide(
      `under ${Math.round(100 * minAlphanumeric)}% alphanumeric`,
      (text) => alphanumericShare(text) < minAlphanumeric,
    );
  if (maxWords) eitherSide(`over ${maxWords} words`, (text) => lengthInWords(text) > maxWords);
  if (maxRatio)
    filters.push({
      reason: `with a length ratio over 1:${maxRatio}`,
      // Letters alone would drop "Bye" for "Au revoir.", and words alone much of Basque, whose words are long.
      drops: ({ source, target }) =>
        [lengthInLetters, lengthInWords].every((lengthOf) => {
          const lengths = [lengthOf(source), lengthOf(target)];
          return Math.min(...lengths) > 0 && Math.max(...lengths) > maxRatio * Math.min(...lengths);
        }),
    });
  return filters;
}

const DIVISIONS =
  'chapter|section|part|volume|book|capítulo|sección|parte|volumen|tomo|libro|kapitulua?|atala?|zatia?|liburukia?|' +
  'kapitel|abschnitt|teil|band|buch|chapitre|partie|tome|livre|глава|раздел|часть|том';
const NUMBER = String.raw`(\d+|[IVXLC]+)`;
const DIVISION = new RegExp(`^(${DIVISIONS})$`, 'iu');
/** "Chapter 3", and "3. kapitulua" or "3. Kapitel". A lowercase word after the number makes it a sentence. */
const HEADINGS = [
  new RegExp(String.raw`^[#\s]*(?<word>\p{L}+)\s+${NUMBER}(?![\p{L}\p{N}]|,?\s+\p{Ll})`, 'u'),
  new RegExp(String.raw`^[#\s]*${NUMBER}\.\s*(?<word>\p{L}+)(?!\p{L}|,?\s+\p{Ll})`, 'u'),
];
const CHINESE_HEADING = /^\s*第[\d一二三四五六七八九十百零]+[章节卷部回](?!\p{L})/u;

export function isHeading(text: string): boolean {
  return (
    CHINESE_HEADING.test(text) || HEADINGS.some((form) => DIVISION.test(form.exec(text)?.groups?.word ?? ''))
  );
}

/** Even parts leave no stub for the smallest block size to drop, unless full ones would save more pairs. */
function cutToSize(run: SentencePair[], min: number, max: number): SentencePair[][] {
  const parts = Math.ceil(run.length / max);
  if (parts <= 1) return [run];
  const size = run.length / parts >= min ? run.length / parts : max;
  return range(parts).map((part) => run.slice(Math.round(part * size), Math.round((part + 1) * size)));
}

/** Cleans one document at a time, and keeps count. */
export class Cleaner {
  readonly report: CleaningReport = {
    before: { documents: 0, pairs: 0 },
    after: { documents: 0, pairs: 0 },
    dropped: [],
  };
  private readonly filters: Filter[];

  constructor(private readonly settings: Cleaning) {
    const { error } = cleaningSchema.safeParse(settings);
    if (error) throw new InputError(`The cleaning setting ${describeFault(error, 'as a whole')}`);
    const { minBlock = 1, maxBlock = Infinity } = settings;
    if (minBlock > maxBlock)
      throw new InputError(
        `The smallest block (${minBlock} pairs) cannot be larger than the largest (${maxBlock}).`,
      );
    this.filters = filtersOf(settings);
  }

  clean({ pairs, ...original }: Document): Document[] {
    const { splitChapters, minBlock = 1, maxBlock = Infinity } = this.settings;
    const runs: SentencePair[][] = [[]];
    for (const pair of pairs) {
      const filter = this.filters.find((candidate) => candidate.drops(pair));
      if (filter || (splitChapters && (isHeading(pair.source) || isHeading(pair.target)))) runs.push([]);
      if (filter) this.drop(filter.reason, original.id, pair);
      else runs[runs.length - 1].push(pair);
    }

    const blocks: SentencePair[][] = [];
    for (const block of runs.flatMap((run) => cutToSize(run, minBlock, maxBlock))) {
      if (block.length >= minBlock) blocks.push(block);
      else for (const pair of block) this.drop(`in a block of under ${minBlock}`, original.id, pair);
    }

    this.report.before.documents += 1;
    this.report.before.pairs += pairs.length;
    this.report.after.documents += blocks.length;
    for (const block of blocks) this.report.after.pairs += block.length;
    return blocksOf(original, blocks);
  }

  /** Fails at the end if every pair was dropped. */
  async *cleanAll(documents: Stream<Document>): AsyncGenerator<Document> {
    for await (const document of documents) yield* this.clean(document);
    if (this.report.after.pairs === 0) throw new InputError(`Nothing would be left. ${this.describe()}`);
  }

  /** For the corpus's card. */
  describe(): string {
    const { before, after, dropped } = this.report;
    const { splitChapters, maxBlock } = this.settings;
    const steps = [
      dropped.length > 0 &&
        `dropped ${dropped.map(({ pairs, reason }) => `${formatCount(pairs)} ${reason}`).join(', ')}`,
      splitChapters && 'cut at chapter headings',
      maxBlock && `cut into blocks of at most ${maxBlock}`,
    ].filter(Boolean);
    return (
      [`Cleaned: kept ${formatCount(after.pairs)} of ${formatCount(before.pairs)} pairs`, ...steps].join(
        '; ',
      ) + '.'
    );
  }

  private drop(reason: string, document: string, { source, target }: SentencePair): void {
    let entry = this.report.dropped.find((dropped) => dropped.reason === reason);
    if (!entry) this.report.dropped.push((entry = { reason, pairs: 0, examples: [] }));
    if (entry.pairs++ < EXAMPLES) entry.examples.push({ document, source, target });
  }
}
