/** The exact lines that a system from elsewhere must translate or score, and the reading of what it gives back. */
import { sum } from '../../base/collections';
import { InputError } from '../../base/errors';
import { formatCount, plural } from '../../base/wording';
import { countCandidates, type ContrastiveSet } from '../../corpus/contrastive';
import type { Document } from '../../corpus/documents';
import { joinLines } from '../../formats/lines';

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
  return set.items.map(({ candidates }) => candidates.map(() => (higherIsBetter ? 1 : -1) * scores[next++]));
}

/** Lower wins, as in the sets' own scripts, and every digit is kept: read back, it gives the same result. */
export function scoreFile(scores: readonly (readonly number[])[]): string {
  return joinLines(scores.flat().map((score) => String(-score)));
}

const SEPARATORS = /<sep>|<eos>|<\/s>|_eos|__eou__/i;

/**
 * A translation for each item. A file with a line for each candidate, as from translating the lines to score, is
 * taken too. Where a line holds the translated context as well, only what follows the last separator is kept.
 */
export function setTranslations(
  set: ContrastiveSet,
  file: string,
  lines: readonly string[],
  separator?: string,
): string[] {
  const { name, items } = set;
  const candidates = countCandidates(set.items);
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
  lines: string[],
): string[] {
  const needed = sum(documents.map(({ pairs }) => pairs.length));
  if (lines.length === needed) return lines;
  const gaps = lines.length - needed;
  if (gaps === documents.length || gaps === documents.length - 1) {
    let end = -1;
    const boundaries = new Set(documents.map(({ pairs }) => (end += pairs.length + 1)));
    if ([...boundaries].every((at) => (lines.at(at) ?? '').trim() === ''))
      return lines.filter((_, at) => !boundaries.has(at));
  }
  throw new InputError(
    `${file} has ${plural(lines.length, 'line')}, but ${corpus} has ${plural(needed, 'sentence')}. They must match line for line.`,
  );
}
