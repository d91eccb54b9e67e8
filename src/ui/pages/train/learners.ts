import type { Scheme } from '../../../corpus/scheme';
import type { Recipe } from '../../../library/recipe';
import type { ModelRecord, TrainingState } from '../../../library/records';
import { systemColour } from '../../colours';
import type { TrainingProgress } from '../../stores/runs';

/** A model of a study, from before its first step to after its last. */
export interface Learner {
  id: string;
  name: string;
  colour: string;
  scheme: Scheme;
  record?: ModelRecord;
  state?: TrainingState;
  /** Only for a model that has trained since this tab was opened. */
  live?: TrainingProgress;
}

export function learnersOf(
  recipe: Recipe,
  modelIds: string[],
  records: ModelRecord[],
  progress: Record<string, TrainingProgress | undefined> = {},
): Learner[] {
  return recipe.models.flatMap(({ name, scheme, pretrained }, index) => {
    if (pretrained) return [];
    const id = modelIds[index];
    const record = records.find((model) => model.id === id);
    const live = progress[id];
    const state = live && live.state.step > (record?.state.step ?? -1) ? live.state : record?.state;
    // The colour of its first system, which is how the result's charts will show it.
    const system = recipe.systems.findIndex(({ model }) => model === name);
    const colour = systemColour(system >= 0 ? system : recipe.systems.length + index);
    return { id, name, colour, scheme, record, state, live };
  });
}
