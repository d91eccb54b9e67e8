/** Judges systems on a contrastive set, by their scores and by their translations. */
import type { ContrastiveSet } from '../corpus/contrastive';
import {
  accuracyOf,
  compareAccuracy,
  confusionOf,
  copiesCompete,
  judgeScores,
  preferencesOf,
} from '../metrics/contrastive';
import { generativeRule, judgeTranslations, referenceOf } from '../metrics/generative';
import { qualityOf, sensitivityOf, type Entry } from './report-translations';
import type { AccuracyResult, ReportSettings, SetResult } from './report-types';

/** `judged` is [system][item], with a gap for a system that has nothing to judge. */
function accuracies(
  { items }: ContrastiveSet,
  entries: readonly Entry[],
  judged: ((boolean | null)[] | undefined)[],
  rule: string,
  withCopies: boolean[] = [],
): (AccuracyResult | undefined)[] {
  const present = judged.filter((correct) => correct !== undefined);
  const comparisons = [undefined, ...compareAccuracy(present)];
  return judged.map((correct, index) => {
    const accuracy = correct && accuracyOf(items, correct, withCopies[index]);
    const signature = `${entries[index].stem}|${rule}|ci:wilson|test:mcnemar`;
    return accuracy && { ...accuracy, signature, comparison: comparisons[present.indexOf(correct)] };
  });
}

export function reportSet(
  set: ContrastiveSet,
  entries: readonly Entry[],
  settings: ReportSettings,
): SetResult[] {
  const verdicts = entries.map(
    ({ outputs: { scores } }) => scores && judgeScores(set, scores, settings.ties),
  );
  const chosenRight = verdicts.map((own) => own?.map(({ correct }) => correct));
  const withCopies = entries.map(({ outputs: { scores = [] } }) => copiesCompete(set, scores, settings.ties));
  const contrastive = accuracies(set, entries, chosenRight, `ties:${settings.ties}`, withCopies);

  const writtenRight = entries.map(
    ({ outputs: { translations } }) => translations && judgeTranslations(set, translations, settings.forms),
  );
  const generative = accuracies(
    set,
    entries,
    writtenRight,
    `rule:${generativeRule(set.family, settings.forms)}`,
  );

  const references = set.items.map((item) => [referenceOf(item) ?? '']);
  const referenced = [...references.keys()].filter((index) => referenceOf(set.items[index]) !== undefined);
  const quality = qualityOf(entries, referenced.length > 0 ? references : undefined, settings)(referenced);

  return entries.map((entry, index): SetResult => {
    const [own, accuracy] = [verdicts[index] ?? [], contrastive[index]];
    const preferences = own.length > 0 ? preferencesOf(set.items, own) : [];
    return {
      contrastive: accuracy && {
        ...accuracy,
        ties: own.filter(({ tie, correct }) => tie && correct !== null).length,
        confusion: confusionOf(set.items, own),
      },
      generative: generative[index],
      preferences: preferences.length > 0 ? preferences : undefined,
      quality: quality[index],
      ...sensitivityOf(entry, settings),
    };
  });
}
