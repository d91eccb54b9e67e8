/** The exact lines that a system from elsewhere must translate or score, and the reading of what it gives back. */
import { InputError } from '../../base/errors';
import { formatCount, plural } from '../../base/wording';
import { countCandidates, type ContrastiveSet } from '../../corpus/contrastive';
import type { Document } from '../../corpus/documents';
import { countFilledLines, joinLines } from '../../formats/lines';

export const DEFAULT_SEPARATOR = ' <sep> ';

export interface LineOptions {
  /** Sentences of context before each line; by default all that the set gives. */
  context?: number;
  separator?: string;
}

/** File contents by name: a line an item to translate, and a pair of lines a candidate to score. */
export function setLines({ items }: ContrastiveSet, options: LineOptions = {}): Record<string, string> {
  const { context = Infinity, separator = DEFAULT_SEPARATOR } = options;
  const line = (before: string[], sentence: string): string =>
    [...before.slice(Math.max(0, before.length - context)), sentence].join(separator);
  const sources = items.map((item) => line(item.sourceContext, item.source));
  const targets = items.flatMap((item) =>
    item.candidates.map((candidate) => line(item.targetContext, candidate)),
  );
  return {
    'translate.source.txt': joinLines(sources),
    ...(targets.length > 0 && {
      'score.source.txt': joinLines(
        items.flatMap(({ candidates }, index) => candidates.map(() => sources[index])),
      ),
      'score.target.txt': joinLines(targets),
    }),
  };
}

export function corpusLines(documents: readonly Document[]): Record<string, string> {
  return {
    'translate.source.txt': joinLines(documents.flatMap(({ pairs }) => pairs.map(({ source }) => source))),
    'translate.documents.txt': joinLines(documents.flatMap(({ id, pairs }) => pairs.map(() => id))),
  };
}

/** A score file's numbers as [item][candidate], where higher is better. */
export function groupScores(
  set: ContrastiveSet,
  file: string,
  scores: readonly number[],
  higherIsBetter: boolean,
): number[][] {
  const needed = countCandidates(set.items);
  if (needed === 0)
    throw new InputError(`${set.name} has no candidates to score. It is judged on translations.`);
  if (scores.length !== needed) {
    const hint =
      scores.length < needed
        ? ' Scorers often skip empty or over-long pairs, which shifts every later score: turn off the length limit and score again.'
        : '';
    throw new InputError(
      `${file} has ${plural(scores.length, 'score')}, but ${set.name} has ${plural(needed, 'candidate')}, in ${plural(set.items.length, 'item')}. Each needs one score.${hint}`,
    );
  }
  let next = 0;
  // JSON has no infinity: stored, it would come back as null, and beat every log-probability.
  const finite = (score: number): number => Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, score));
  return set.items.map(({ candidates }) =>
    candidates.map(() => finite((higherIsBetter ? 1 : -1) * scores[next++])),
  );
}

/** Lower wins, as in the sets' own scripts, and every digit is kept: read back, it gives the same result. */
export function scoreFile(scores: readonly (readonly number[])[]): string {
  return joinLines(scores.flat().map((score) => String(-score)));
}

/**
 * Adds or drops blank lines at the end, to give one for each row. Text never moves, and a row that has text is never
 * left with a blank line among others that were dropped: a line is then more likely to be missing further up.
 */
export function withLengthOf(lines: readonly string[], rows: readonly { text: string }[]): string[] {
  const [filled, needed] = [lines, rows.map(({ text }) => text)].map(countFilledLines);
  return filled >= needed && filled <= rows.length ? rows.map((_, at) => lines.at(at) ?? '') : [...lines];
}

const SEPARATORS = /<sep>|<eos>|<\/s>|_eos|__eou__/i;

/**
 * A translation for each item. A file with a line for each candidate, as from translating the lines to score, is
 * taken too. Where a line holds the translated context as well, only what follows the last separator is kept.
 */
export function setTranslations(
  set: ContrastiveSet,
  file: string,
  given: readonly string[],
  separator?: string,
): string[] {
  const { name, items } = set;
  const candidates = countCandidates(set.items);
  const filled = countFilledLines(given);
  const isWhole = given.length === items.length || given.length === candidates;
  const lines = !isWhole && [items.length, candidates].includes(filled) ? given.slice(0, filled) : given;
  const byCandidate = lines.length !== items.length;
  if (byCandidate && (lines.length !== candidates || items.some((item) => item.candidates.length === 0)))
    throw new InputError(
      `${file} has ${plural(lines.length, 'line')}, but ${name} has ${plural(items.length, 'item')}${candidates > 0 ? ` (${formatCount(candidates)} candidates)` : ''}. Each item needs one translation.`,
    );
  let next = 0;
  return items.map((item) => {
    const line = lines[next];
    next += byCandidate ? item.candidates.length : 1;
    if (item.sourceContext.length === 0 || SEPARATORS.test(item.source)) return line;
    const ended = line.replace(/\s*(<\/s>|__eou__)\s*$/, '');
    return (ended.split(separator?.trim() || SEPARATORS).at(-1) ?? '').trim();
  });
}

/** A translation for each sentence. Blank lines between documents, as `segue translate` writes, are taken out. */
export function corpusTranslations(
  corpus: string,
  documents: readonly Document[],
  file: string,
  given: string[],
  rowName = 'sentence',
): string[] {
  const rows = documents.flatMap(({ pairs }) => pairs.map(({ target }) => ({ text: target })));
  const lines = withLengthOf(given, rows);
  if (lines.length === rows.length) return lines;
  let end = -1;
  const boundaries = new Set(documents.slice(0, -1).map(({ pairs }) => (end += pairs.length + 1)));
  if ([...boundaries].every((at) => lines.at(at)?.trim() === '')) {
    const joined = lines.filter((_, at) => !boundaries.has(at));
    // `segue translate` may end the last document with a blank line too.
    const endsBlank = boundaries.size > 0 && joined.length === rows.length + 1 && joined.at(-1) === '';
    const fitted = endsBlank ? joined.slice(0, -1) : withLengthOf(joined, rows);
    if (fitted.length === rows.length) return fitted;
  }
  const blank = lines.filter((line) => line.trim() === '').length;
  throw new InputError(
    `${file} has ${plural(lines.length, 'line')}${blank > 0 ? ` (${formatCount(blank)} blank)` : ''}, but ${corpus} has ${plural(rows.length, rowName)}. They must match line for line.`,
  );
}
