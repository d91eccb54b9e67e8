/** Contrastive accuracy during training, on a sample small enough to score at every validation. */
import { breathe } from '../base/breathe';
import { accuracyOf, confusionOf, favouriteOf, judgeScores } from '../metrics/contrastive';
import type { Translator } from '../systems/translator';
import type { Library } from '../library/library';
import type { Probe } from '../library/records';
import { conditionSchema } from '../library/settings';
import { readSet } from '../library/stored/data';
import { scoreCandidates } from '../evaluation/run-system';
import { sampleItems } from '../inspector/sample';
import { itemSentences, resolveCondition } from '../systems/test-context';

const PROBE_ITEMS = 60;

/** Uses the study's first set that has right answers; undefined where there is none. */
export async function contrastiveProbe(
  library: Library,
  studyId: string,
  translator: Translator,
): Promise<(() => Promise<Probe>) | undefined> {
  const condition = resolveCondition(translator.scheme, conditionSchema.parse({ beam: 1 }));
  for (const setId of (await library.get('studies', studyId)).setIds) {
    const set = await readSet(library, setId);
    const judged = set.items.filter(({ answer, candidates }) => answer !== null && candidates.length > 1);
    const items = sampleItems(judged, PROBE_ITEMS);
    if (items.length === 0) continue;
    return async () => {
      const sentences = await itemSentences(translator, items, condition, breathe);
      const scores = await scoreCandidates(translator, items, sentences, breathe);
      const totals = scores.map((item) => item.map(({ logProbability }) => logProbability));
      const verdicts = judgeScores({ ...set, items }, totals);
      const accuracy = accuracyOf(
        items,
        verdicts.map(({ correct }) => correct),
      );
      const favourite = favouriteOf(confusionOf(items, verdicts))?.label;
      return {
        ...{
          set: set.name,
          correct: accuracy?.hits ?? 0,
          total: items.length,
          chance: accuracy?.chance ?? 0,
        },
        ...(favourite !== undefined && { favourite }),
      };
    };
  }
}
