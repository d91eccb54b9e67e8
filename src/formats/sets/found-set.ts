/** What every contrastive format is read into, and the handling of context that they share. */
import type { ContrastiveItem, ContrastiveSet } from '../../corpus/contrastive';
import type { Languages } from '../../corpus/documents';
import type { Understanding } from '../reading';

export interface FoundSet extends ContrastiveSet, Understanding {
  /** Undefined where they were not given and cannot be told. */
  languages?: Languages;
}

/** What sets put between the sentences of a line. */
const SEPARATOR = /<sep>|<eos>|<brk>|(?<!\S)_eos(?!\S)|__eou__/i;

export function hasSeparator(text: string): boolean {
  return SEPARATOR.test(text);
}

export function sentencesOf(text: string, separator?: string): string[] {
  return text.split(separator ?? SEPARATOR).map((sentence) => sentence.trim());
}

type Contexts = Pick<ContrastiveItem, 'sourceContext' | 'targetContext'>;

/** Sets pad the context with blanks at a document's start. Those are no sentences, and a model must not see them. */
export function withoutPadding(source: string[], target: string[]): Contexts {
  const isParallel = source.length === target.length && source.some(Boolean) && target.some(Boolean);
  const keep = (sentence: string, at: number): boolean =>
    (isParallel ? source[at] + target[at] : sentence) !== '';
  return { sourceContext: source.filter(keep), targetContext: target.filter(keep) };
}

/** The tags that have a value, as text. */
export function tagsOf(
  values: Record<string, string | number | boolean | null | undefined>,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(values).flatMap(([tag, value]) => ((value ?? '') === '' ? [] : [[tag, String(value)]])),
  );
}
