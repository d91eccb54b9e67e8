/** Contrastive accuracy during training, on a sample small enough to score at every validation. */
import { breathe } from '../base/breathe';
import { accuracyOf, confusionOf, favouriteOf, judgeScores } from '../metrics/contrastive';
import type { Translator } from '../model/translator';
import type { Library } from '../study/library';
import type { Probe } from '../study/records';
import { conditionSchema } from '../study/settings';
import { readSet } from '../study/stored/data';
import { scoreCandidates } from './evaluate-model';
import { sampleItems } from './inspect-sample';
import { itemSentences, resolveCondition } from './test-context';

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
