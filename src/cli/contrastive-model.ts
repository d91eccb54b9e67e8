/** The scoring behind `segue contrastive --model`, apart so that the other modes do not load the engine. */
import type { ContrastiveSet } from '../corpus/contrastive';
import type { Languages } from '../corpus/documents';
import { device } from '../engine/device';
import { scoreCandidates } from '../evaluation/run-system';
import { itemSentences, resolveCondition } from '../systems/test-context';
import { languageWarning } from '../evaluation/language-check';
import { conditionSchema } from '../library/settings';
import { printWarning } from './output';
import { withModel, type ModelOptions } from './with-model';

interface ScoredSet {
  /** Log-probabilities and token counts, as [item][candidate]. */
  scores: number[][];
  tokens: number[][];
  /** The context and device in use, for the signature. */
  conditions: string;
}

export function scoreSet(
  set: ContrastiveSet & { languages?: Languages },
  options: ModelOptions,
): Promise<ScoredSet> {
  return withModel(options, async (translator, description) => {
    const { items } = set;
    const warning = languageWarning({ models: [description], sets: [set] });
    if (warning) printWarning(warning);
    const asked = conditionSchema.parse(
      options.context === 0 ? { context: 'none' } : { size: options.context },
    );
    const condition = resolveCondition(translator.scheme, asked);
    const sentences = await itemSentences(translator, items, condition);
    const results = await scoreCandidates(translator, items, sentences);
    return {
      scores: results.map((item) => item.map(({ logProbability }) => logProbability)),
      tokens: results.map((item) => item.map(({ tokens }) => tokens)),
      conditions: `ctx:${condition.size ?? 0}|device:${device().info.kind}`,
    };
  });
}
