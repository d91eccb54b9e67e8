/** What every corpus format is read into. A corpus is one or more parts, end to end. */
import type { Stream } from '../../base/collections';
import type { Languages, SentencePair, Split } from '../../corpus/documents';
import { languageName } from '../languages';
import type { CorpusOptions, Field } from '../reading';

export interface Segment {
  /** A new value starts a new document. A string is the document's id; a number is used where it has none. */
  document: string | number;
  source: string;
  target: string;
  references?: string[];
  /** One for each of the part's `systems`. */
  outputs?: string[];
  reversed?: true;
  domain?: string;
  split?: Split;
}

export interface CorpusPart {
  format: string;
  files: string[];
  /** As far as they are known. */
  languages: Partial<Languages>;
  /** The same with their varieties, such as pt-BR, where the files name any. */
  tags?: string[];
  /** The part cannot be turned round: it has no target side, or the user said which side is which. */
  isFixed?: boolean;
  /** Nothing marks documents, and the pairs may be unrelated, so by default each stands alone. */
  isLoose?: boolean;
  fields?: Field[];
  systems?: string[];
  /** In batches. */
  segments(): Stream<Segment[]>;
}

export interface CorpusReading {
  /** Its `languages` are without their varieties. */
  options: CorpusOptions;
  /** The languages as they were asked for, such as en and pt-BR. */
  asked?: Languages;
  notes: Set<string>;
}

/** A line of a dialogue whose speakers write in different languages. `isTurned`: it was written in the target. */
export function directed(
  written: string,
  translation: string,
  isTurned: boolean,
  direction: CorpusOptions['direction'],
): SentencePair[] {
  if (!isTurned) return [{ source: written, target: translation }];
  if (direction === 'as-written') return [{ source: written, target: translation, reversed: true }];
  return direction === 'only' ? [] : [{ source: translation, target: written }];
}

/** Such a dialogue runs in whichever direction is asked for, and otherwise from `usual.source`. */
export function chooseDirection(usual: Languages, wanted: Languages | undefined): Languages {
  const isReversed = wanted?.source === usual.target || wanted?.target === usual.source;
  return isReversed ? { source: usual.target, target: usual.source } : usual;
}

export function directionNote({ source, target }: Languages, direction: CorpusOptions['direction']): string {
  const what = { turn: 'turned round', 'as-written': 'kept as written', only: 'left out' }[
    direction ?? 'turn'
  ];
  return `The direction alternates: lines written in ${languageName(target)} and translated into ${languageName(source)} are ${what}.`;
}
