/** `segue contrastive --model`, apart so that the other modes do not load the engine. */
import { InputError } from '../base/errors';
import { countCandidates, type ContrastiveSet } from '../corpus/contrastive';
import type { Languages } from '../corpus/documents';
import { device } from '../engine/device';
import { languageWarning } from '../evaluation/language-check';
import { scoreCandidates, translateItems } from '../evaluation/run-system';
import { baseName } from '../formats/input-file';
import type { Outputs } from '../library/outputs';
import { conditionSchema } from '../library/settings';
import { itemSentences, resolveCondition } from '../systems/test-context';
import { printWarning, progressNotes } from './output';
import { withModel, type ModelOptions } from './with-model';

export interface JudgedModelOptions extends ModelOptions {
  /** Judge the model's translations instead of its scores. */
  generate?: boolean;
  beam?: number;
  perToken?: boolean;
}

/** The model's scores or translations, and all that decided them as a signature. */
export function runModelOnSet(
  set: ContrastiveSet & { languages?: Languages },
  options: JudgedModelOptions,
): Promise<{ outputs: Outputs; signature: string }> {
  const { items } = set;
  const { context: size, generate, beam, perToken } = options;
  if (!generate && countCandidates(items) === 0)
    throw new InputError(
      `${set.name} has no candidates to score. Add --generate, to judge the model's translations.`,
    );
  return withModel(
    options,
    async (system, description) => {
      const warning = languageWarning({
        models: [{ name: description.name, languages: system.languages }],
        sets: [set],
      });
      if (warning) printWarning(warning);
      const asked = conditionSchema.parse(size === 0 ? { context: 'none', beam } : { size, beam });
      const condition = resolveCondition(system.scheme, { ...asked, ...(generate && { asDocument: true }) });
      const sentences = await itemSentences(
        system,
        items,
        condition,
        progressNotes('Translating the context'),
      );
      const signature = (...method: string[]): string =>
        [
          `model:${baseName(options.model)}`,
          ...method,
          `ctx:${condition.size ?? 0}`,
          ...system.setup.scoring,
          `device:${device().info.kind}`,
        ].join('|');

      if (generate) {
        const outputs = await translateItems(system, sentences, condition, progressNotes('Translating'));
        return {
          outputs,
          signature: signature(
            'as:document',
            `beam:${condition.beam}`,
            ...(condition.size ? system.setup.search : []),
          ),
        };
      }
      const results = await scoreCandidates(system, items, sentences, progressNotes('Scoring'));
      const scores = results.map((item) =>
        item.map(({ logProbability, tokens }) => logProbability / (perToken ? tokens : 1)),
      );
      return { outputs: { scores }, signature: signature(`score:${perToken ? 'token' : 'sum'}`) };
    },
    set,
  );
}
