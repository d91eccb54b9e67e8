/** Scores a contrastive set that is still being edited, with and without its context. */
import { InputError } from '../base/errors';
import type { ContrastiveSet } from '../corpus/contrastive';
import { readsContext } from '../corpus/scheme';
import { accuracyOf, judgeScores, type Accuracy } from '../metrics/contrastive';
import { partOf, type Pacer } from '../models/pacing';
import type { System } from '../systems/system';
import { conditionSchema } from '../library/settings';
import { scoreCandidates } from './run-system';
import { itemSentences, resolveCondition } from '../systems/test-context';

export interface SetCheck {
  withoutContext: Accuracy;
  /** Absent for a sentence-level model. */
  withContext?: Accuracy;
}

export async function checkSet(system: System, set: ContrastiveSet, pace: Pacer): Promise<SetCheck> {
  async function accuracy(context: 'none' | 'true', pace?: Pacer): Promise<Accuracy> {
    const condition = resolveCondition(system.scheme, conditionSchema.parse({ context }));
    const sentences = await itemSentences(system, set.items, condition, partOf(pace, 0, 0.1));
    const scored = await scoreCandidates(system, set.items, sentences, partOf(pace, 0.1, 1));
    const scores = scored.map((candidates) => candidates.map(({ logProbability }) => logProbability));
    const result = accuracyOf(
      set.items,
      judgeScores(set, scores).map(({ correct }) => correct),
    );
    if (!result) throw new InputError('No item has a right candidate, so there is nothing to score.');
    return result;
  }

  if (!readsContext(system.scheme)) return { withoutContext: await accuracy('none', pace) };
  return {
    withoutContext: await accuracy('none', partOf(pace, 0, 0.3)),
    withContext: await accuracy('true', partOf(pace, 0.3, 1)),
  };
}
