/** The one place that knows how context reaches a model. Training, translating and scoring all call it. */
import type { SpecialTokens } from '../text/tokeniser';

export type Scheme =
  | { kind: 'sentence' }
  | { kind: 'multi-segment'; size: number; duplicates?: boolean }
  /** TANDO's n:SRC and n:TGT. */
  | { kind: 'source'; size: number }
  | { kind: 'target'; size: number };

export type Ids = ArrayLike<number>;

/** A longer window loses its oldest context first, and never the current sentence. */
export const MAX_WINDOW_TOKENS = 200;

/** A sentence and its context as token ids, oldest first. `target` is empty when it is still to be found. */
export interface Passage {
  sourceContext: readonly Ids[];
  targetContext: readonly Ids[];
  source: Ids;
  target: Ids;
}

export interface Window {
  /** The encoder's input, with its end token. */
  source: number[];
  /** Where the current sentence starts in `source`. */
  sourceStart: number;
  /** What the decoder writes before the current sentence: target context and its separators. */
  prefix: number[];
  /** How many context sentences fitted. */
  contextSize: number;
}

export function trainedContextSize(scheme: Scheme): number {
  return scheme.kind === 'sentence' ? 0 : scheme.size;
}

export function readsTargetContext(scheme: Scheme): boolean {
  return scheme.kind === 'multi-segment' || scheme.kind === 'target';
}

/** The papers' name for a scheme. */
export function schemeName(scheme: Scheme): string {
  switch (scheme.kind) {
    case 'sentence':
      return 'sentence-level';
    case 'multi-segment':
      return `multi-segment (${scheme.size + 1} sentences)`;
    case 'source':
      return `${scheme.size}:SRC`;
    case 'target':
      return `${scheme.size}:TGT`;
  }
}

/**
 * The context sizes with which a sentence is trained, given how many sentences precede it. Multi-segment
 * models see it twice, alone and in its window (Algorithm 1 of "Baseline revisited").
 */
export function trainingContextSizes(scheme: Scheme, preceding: number): number[] {
  const size = Math.min(preceding, trainedContextSize(scheme));
  return scheme.kind === 'multi-segment' && size > 0 && scheme.duplicates !== false ? [0, size] : [size];
}

function last(sentences: readonly Ids[], count: number): Ids[] {
  return sentences.slice(Math.max(0, sentences.length - count));
}

function join(sentences: readonly Ids[], separator: number, afterEach: boolean): number[] {
  const ids: number[] = [];
  sentences.forEach((sentence, index) => {
    for (let i = 0; i < sentence.length; i++) ids.push(sentence[i]);
    if (afterEach || index === sentences.length - 1) ids.push(separator);
  });
  return ids;
}

/** Lays out a passage with as much of its context as the scheme reads and the window holds. */
export function buildWindow(scheme: Scheme, passage: Passage, special: SpecialTokens): Window {
  const multiSegment = scheme.kind === 'multi-segment';
  const encoded = scheme.kind === 'target' ? passage.targetContext : passage.sourceContext;
  for (let contextSize = scheme.kind === 'sentence' ? 0 : encoded.length; ; contextSize--) {
    const context = join(last(encoded, contextSize), special.separator, multiSegment);
    const source = context.concat(Array.from(passage.source), special.end);
    const prefix = multiSegment
      ? join(last(passage.targetContext, contextSize), special.separator, true)
      : [];
    const longest = Math.max(source.length, prefix.length + passage.target.length + 1);
    if (contextSize === 0 || longest <= MAX_WINDOW_TOKENS)
      return { source, sourceStart: context.length, prefix, contextSize };
  }
}

/** How many separators the decoder should write for a window. */
export function expectedSeparators(scheme: Scheme, window: Window): number {
  return scheme.kind === 'multi-segment' ? window.contextSize : 0;
}

/** The current sentence's part of an output, or null when the output has the wrong number of segments. */
export function lastSegment(
  output: readonly number[],
  separators: number,
  separator: number,
): number[] | null {
  const found = output.filter((id) => id === separator).length;
  return found === separators ? output.slice(output.lastIndexOf(separator) + 1) : null;
}
