/** A study's test data as the windows that Sockeye must translate and score. */
import type { ContrastiveItem } from '../corpus/contrastive';
import type { Document } from '../corpus/documents';
import { expectedSeparators, readsTargetContext, type Scheme } from '../corpus/scheme';
import { windowOf, type Sentence } from '../model/translator';
import type { Condition } from '../study/settings';
import type { Tokeniser } from '../text/tokeniser';
import { documentSentences, givenItemSentences, underCondition } from './test-context';

/** Windows have no end token, since Sockeye adds it. */
export interface TestPart {
  sources: number[][];
  /** How many separators each translation should have. */
  separators: number[];
  /** A pair for each candidate. The target context is scored too, but all candidates of an item share it. */
  candidates: { source: number[]; target: number[] }[];
}

/** A model's own translations of the context cannot be written out before there is a model. */
export function needsOwnContext(
  scheme: Scheme,
  condition: Condition,
  items: readonly ContrastiveItem[],
): boolean {
  if (!readsTargetContext(scheme) || condition.context === 'none') return false;
  return (
    condition.targetContext === 'own' ||
    givenItemSentences(items, condition).some(
      ({ context }) => context.source.length > 0 && context.target.length === 0,
    )
  );
}

/** The corpus's part, then each set's, laid out as `runOnDocuments` and `runOnItems` lay them out. */
export function testParts(
  tokeniser: Tokeniser,
  scheme: Scheme,
  condition: Condition,
  documents: readonly Document[],
  sets: readonly { items: ContrastiveItem[] }[],
): TestPart[] {
  function partOf(sentences: Sentence[], items: readonly ContrastiveItem[] = []): TestPart {
    const windows = sentences.map(({ source, context }) =>
      windowOf(scheme, tokeniser, {
        source,
        context: scheme.kind === 'target' ? context : { ...context, target: [] },
      }),
    );
    const candidates = items.flatMap((item, i) => {
      const targets = item.candidates.map((text) => tokeniser.encode(text, 'target'));
      const longest = targets.reduce((a, b) => (b.length > a.length ? b : a), []);
      const { source, prefix } = windowOf(scheme, tokeniser, sentences[i], longest);
      return targets.map((target) => ({ source: source.slice(0, -1), target: [...prefix, ...target] }));
    });
    return {
      sources: windows.map(({ source }) => source.slice(0, -1)),
      separators: windows.map((window) => expectedSeparators(scheme, window)),
      candidates,
    };
  }
  return [
    partOf(documentSentences(documents, condition)),
    ...sets.map(({ items }) =>
      partOf(underCondition(givenItemSentences(items, condition), condition), items),
    ),
  ];
}
