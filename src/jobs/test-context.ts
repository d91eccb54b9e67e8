/** The context that test sentences get under a condition: none, true or random, and whose target side. */
import { Random } from '../base/random';
import type { ContrastiveItem } from '../corpus/contrastive';
import { contextAt, NO_CONTEXT, type Context, type Document } from '../corpus/documents';
import { readsTargetContext, trainedContextSize, type Scheme } from '../corpus/scheme';
import { translateDocuments } from '../model/documents';
import type { Pacer } from '../model/pacing';
import type { Sentence, Translator } from '../model/translator';
import type { Condition } from '../study/settings';

/** The control draws the same contexts for every system. */
const RANDOM_CONTEXT_SEED = 1;

/** The condition as it applies to a scheme: with its size filled in, and no context where none can be read. */
export function resolveCondition(
  scheme: Scheme,
  { context, size, targetContext, beam }: Condition,
): Condition {
  if (scheme.kind === 'sentence' || context === 'none') return { context: 'none', targetContext, beam };
  return { context, size: size ?? trainedContextSize(scheme), targetContext, beam };
}

/** Gives each sentence as much context as it had, but from another place in the test data. */
function withRandomContext(sentences: Sentence[]): Sentence[] {
  const random = new Random(RANDOM_CONTEXT_SEED);
  const bySize = new Map<number, Context[]>();
  for (const { context } of sentences) {
    const donors = bySize.get(context.source.length) ?? [];
    donors.push(context);
    bySize.set(context.source.length, donors);
  }
  return sentences.map(({ source, context }) => {
    const donors = bySize.get(context.source.length) ?? [context];
    const index = random.below(donors.length);
    return {
      source,
      context: donors[index] === context ? donors[(index + 1) % donors.length] : donors[index],
    };
  });
}

export function underCondition(sentences: Sentence[], condition: Condition): Sentence[] {
  return condition.context === 'random' ? withRandomContext(sentences) : sentences;
}

export const withoutContext = ({ source }: Sentence): Sentence => ({ source, context: NO_CONTEXT });

/** The documents' sentences, with their own `target`s as target context. `condition` is resolved. */
export function documentSentences(documents: readonly Document[], condition: Condition): Sentence[] {
  const sentences = documents.flatMap((document) =>
    document.pairs.map(({ source }, index) => ({
      source,
      context: contextAt(document, index, condition.size ?? 0),
    })),
  );
  return underCondition(sentences, condition);
}

type ItemText = Pick<ContrastiveItem, 'source' | 'sourceContext' | 'targetContext'>;

/** The items' sentences, with the true context that the set gives. */
export function givenItemSentences(
  items: readonly ItemText[],
  { size: contextSize = 0 }: Condition,
): Sentence[] {
  const recent = (texts: string[]): string[] =>
    texts.slice(Math.max(0, texts.length - contextSize)).filter((text) => text.trim() !== '');
  return items.map(({ source, sourceContext, targetContext }) => ({
    source,
    context: { source: recent(sourceContext), target: recent(targetContext) },
  }));
}

/** The items' sentences. Where target context is needed and not given or not wanted, the model supplies it. */
export async function itemSentences(
  translator: Translator,
  items: readonly ItemText[],
  condition: Condition,
  pace?: Pacer,
): Promise<Sentence[]> {
  const contextSize = condition.size ?? 0;
  const sentences = givenItemSentences(items, condition);
  if (readsTargetContext(translator.scheme)) {
    const lacking = sentences.filter(
      ({ context }) => condition.targetContext === 'own' || context.target.length === 0,
    );
    const passages = lacking.map(({ context }) => ({ sentences: context.source }));
    const { translations } = await translateDocuments(
      translator,
      passages,
      { contextSize, beam: condition.beam },
      pace,
    );
    lacking.forEach(({ context }, i) => (context.target = translations[i]));
  }
  return underCondition(sentences, condition);
}
