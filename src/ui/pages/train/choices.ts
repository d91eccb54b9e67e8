/** The choices of the new-study form, and the request that they amount to. */
import type { Scheme } from '../../../corpus/scheme';
import type { StudyRequest } from '../../../studies/engine-api';
import { planModels, withSteps, type ModelPlan } from '../../../studies/plan';
import type { Recipe } from '../../../library/recipe';
import { builtInRecipe, comparisonRecipe } from '../../../studies/recipes';
import type { CorpusRecord, SetRecord } from '../../../library/records';
import type { SizeName, TrainingSettings } from '../../../library/settings';
import type { Option } from '../../components/Select';

export type ContextKind = Exclude<Scheme['kind'], 'sentence'>;

export const CONTEXT_KINDS: Option<ContextKind>[] = [
  {
    id: 'multi-segment',
    label: 'Multi-segment',
    description: 'Reads the context, and translates it together with the sentence',
  },
  { id: 'source', label: 'Source context', description: 'Reads the earlier source sentences (n:SRC)' },
  { id: 'target', label: 'Target context', description: 'Reads the earlier translations (n:TGT)' },
];

export const CONTEXT_SIZES = ['1', '2', '3', '4', '5'].map((id) => ({ id, label: id }));

export interface Choices {
  /** Absent for the quick start's generated corpus, which brings its own set. */
  corpus?: CorpusRecord;
  setIds: string[];
  kind: ContextKind;
  contextSize: number;
  size: SizeName;
  seed: number;
  tokeniser?: Recipe['tokeniser'];
  /** Only what the user changed. */
  training: Partial<TrainingSettings>;
}

/** A set suits a corpus of its language pair. Real and generated text do not suit each other. */
export function suits(set: SetRecord, corpus: CorpusRecord): boolean {
  if (set.synthetic !== corpus.synthetic) return false;
  if (!set.languages || !corpus.languages) return true;
  return set.languages.source === corpus.languages.source && set.languages.target === corpus.languages.target;
}

function recipeOf({ corpus, kind, contextSize, size, training: { steps, ...training } }: Choices): Recipe {
  const quickStart = builtInRecipe('quickstart');
  // The quick start's settings are tuned for a tiny model on its own generated text.
  const tuned = size === quickStart.size && !corpus ? quickStart.training : {};
  const recipe = comparisonRecipe({
    scheme: { kind, size: contextSize },
    size,
    training: { ...tuned, ...training },
  });
  return steps ? withSteps(recipe, steps) : recipe;
}

/** Both models, with defaults filled in. They share their training settings. */
export function plansOf(choices: Choices): ModelPlan[] {
  return planModels(recipeOf(choices), '', 0);
}

export function requestOf(choices: Choices): StudyRequest {
  const { corpus, setIds, seed, tokeniser } = choices;
  return {
    recipe: { ...recipeOf(choices), ...(tokeniser && { tokeniser }) },
    seeds: [seed],
    ...(corpus && { corpusId: corpus.id, setIds }),
  };
}
