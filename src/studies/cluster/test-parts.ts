/** A study's test data as the windows that Sockeye must translate and score. */
import type { ContrastiveItem } from '../../corpus/contrastive';
import type { Document } from '../../corpus/documents';
import { buildWindow, expectedSeparators, needsTargetContext, readsTargetContext } from '../../corpus/scheme';
import type { Scheme, Window } from '../../corpus/scheme';
import { encodePassage } from '../../systems/translator';
import type { Sentence } from '../../systems/system';
import type { StudyManifest } from '../../models/sockeye/cluster-manifest';
import type { ModelPlan } from '../plan';
import type { Recipe } from '../../library/recipe';
import type { Condition } from '../../library/settings';
import type { Tokeniser } from '../../text/tokeniser';
import { encodeTyped } from '../../text/typography';
import {
  documentSentences,
  givenItemSentences,
  lacksTargetContext,
  resolveCondition,
  underCondition,
} from '../../systems/test-context';

/** Windows have no end token, since Sockeye adds it. */
export interface TestPart {
  sources: number[][];
  /** How many separators each translation should have. */
  separators: number[];
  /** A pair for each candidate. The target context is scored too, but all candidates of an item share it. */
  candidates: { source: number[]; target: number[] }[];
}

/** A model's own translations of the context cannot be written out before there is a model. */
function needsOwnContext(scheme: Scheme, condition: Condition, items: readonly ContrastiveItem[]): boolean {
  if (!readsTargetContext(scheme) || condition.context === 'none') return false;
  return (
    condition.targetContext === 'own' || givenItemSentences(scheme, items, condition).some(lacksTargetContext)
  );
}

interface TestSystem {
  name: string;
  /** Its index among the plans. */
  model: number;
  scheme: Scheme;
  condition: Condition;
}

/** The systems and sets whose windows can be written now. */
export function testable(
  recipe: Recipe,
  plans: readonly ModelPlan[],
  allSets: StudyManifest['sets'],
  notes: string[],
): { systems: TestSystem[]; sets: StudyManifest['sets'] } {
  const later = "the model's own translations as context. Test it in Segue once the models are back.";
  const all = recipe.systems.map((system) => {
    const model = plans.findIndex(({ name }) => name === system.model);
    const { scheme } = plans[model];
    return { name: system.name, model, scheme, condition: resolveCondition(scheme, system) };
  });
  const systems = all.filter(({ scheme, condition }) => !needsOwnContext(scheme, condition, []));
  const sets = allSets.filter(
    ({ items }) => !systems.some(({ scheme, condition }) => needsOwnContext(scheme, condition, items)),
  );
  for (const system of all)
    if (!systems.includes(system))
      notes.push(`The system “${system.name}” is left out, since it needs ${later}`);
  for (const set of allSets)
    if (!sets.includes(set)) notes.push(`The set “${set.name}” is left out, since it needs ${later}`);
  return { systems, sets };
}

/** The corpus's part, then each set's, laid out as `runOnDocuments` and `runOnItems` lay them out. */
export function testParts(
  tokeniser: Tokeniser,
  scheme: Scheme,
  condition: Condition,
  documents: readonly Document[],
  sets: readonly { items: ContrastiveItem[] }[],
): TestPart[] {
  const windowOf = (sentence: Sentence, target?: number[]): Window =>
    buildWindow(scheme, encodePassage(tokeniser, sentence, target), tokeniser.special);
  function partOf(sentences: Sentence[], items: readonly ContrastiveItem[] = []): TestPart {
    const windows = sentences.map(({ source, context }) =>
      windowOf({
        source,
        context: needsTargetContext(scheme) ? context : { ...context, target: [] },
      }),
    );
    const candidates = items.flatMap((item, i) => {
      const targets = item.candidates.map((text) => encodeTyped(tokeniser, text, 'target'));
      const longest = targets.reduce((a, b) => (b.length > a.length ? b : a), []);
      const { source, prefix } = windowOf(sentences[i], longest);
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
      partOf(underCondition(givenItemSentences(scheme, items, condition), condition), items),
    ),
  ];
}
