/** Runs a model over test data under one condition. Metrics are computed later, from what this returns. */
import type { ContrastiveItem } from '../corpus/contrastive';
import type { Document } from '../corpus/documents';
import { translateDocuments } from '../systems/documents';
import { partOf, type Pacer } from '../models/pacing';
import type { CandidateScore, Sentence, Translations, Translator } from '../systems/translator';
import type { ContextEffect, Outputs } from '../library/outputs';
import type { Condition } from '../library/settings';
import { documentSentences, itemSentences, withoutContext } from '../systems/test-context';

/** As in the first paper, a multi-segment model is given no target context when it translates. */
function translate(
  translator: Translator,
  sentences: Sentence[],
  beam: number,
  pace?: Pacer,
): Promise<Translations> {
  const fromSource = ({ source, context }: Sentence): Sentence => ({
    source,
    context: { ...context, target: [] },
  });
  return translator.translate(
    translator.scheme.kind === 'target' ? sentences : sentences.map(fromSource),
    beam,
    pace,
  );
}

async function contextEffect(
  translator: Translator,
  sentences: Sentence[],
  references: string[] | undefined,
  beam: number,
  pace?: Pacer,
): Promise<ContextEffect> {
  const alone = sentences.map(withoutContext);
  const { translations } = await translator.translate(alone, beam, partOf(pace, 0, 0.6));
  if (!references) return { translations };
  const pairs = [sentences, alone].flatMap((list) =>
    list.map((s, i) => ({ ...s, candidates: [references[i]] })),
  );
  const scores = (await translator.score(pairs, partOf(pace, 0.6, 1))).flat();
  const logProbabilities = scores.map(({ logProbability }) => logProbability);
  const count = sentences.length;
  const tokens = scores.slice(0, count).map((score) => score.tokens);
  return {
    translations,
    references: {
      withContext: logProbabilities.slice(0, count),
      withoutContext: logProbabilities.slice(count),
      tokens,
    },
  };
}

/** `condition` is resolved. */
export async function runOnDocuments(
  translator: Translator,
  documents: readonly Document[],
  condition: Condition,
  pace?: Pacer,
): Promise<Outputs> {
  const { beam, size: contextSize = 0 } = condition;
  const targets = documents.flatMap(({ pairs }) => pairs.map(({ target }) => target));
  const references = targets.some((target) => target !== '') ? targets : undefined;
  let withTargets = documents;
  if (
    translator.scheme.kind === 'target' &&
    contextSize > 0 &&
    (condition.targetContext === 'own' || !references)
  ) {
    const sources = documents.map(({ pairs }) => ({ sentences: pairs.map(({ source }) => source) }));
    const own = await translateDocuments(translator, sources, { contextSize, beam }, partOf(pace, 0, 0.3));
    withTargets = documents.map(({ id, pairs }, d) => ({
      id,
      pairs: pairs.map(({ source }, i) => ({ source, target: own.translations[d][i] })),
    }));
    pace = partOf(pace, 0.3, 1);
  }
  const sentences = documentSentences(withTargets, condition);
  if (condition.context === 'none') return translator.translate(sentences, beam, pace);
  return {
    ...(await translate(translator, sentences, beam, partOf(pace, 0, 0.6))),
    contextEffect: await contextEffect(translator, sentences, references, beam, partOf(pace, 0.6, 1)),
  };
}

const TIMED_SENTENCES = 500;

/** Sentences translated in a second. Call it on a translator that has run already, so that nothing is compiled. */
export async function measureSpeed(
  translator: Translator,
  documents: readonly Document[],
  condition: Condition,
): Promise<number> {
  const sentences = documentSentences(documents, condition).slice(0, TIMED_SENTENCES);
  const started = performance.now();
  await translate(translator, sentences, condition.beam);
  return (1_000 * sentences.length) / (performance.now() - started);
}

/** [item][candidate]; empty for an item with no candidates. */
export async function scoreCandidates(
  translator: Translator,
  items: readonly ContrastiveItem[],
  sentences: readonly Sentence[],
  pace?: Pacer,
): Promise<CandidateScore[][]> {
  const scored = items.flatMap(({ candidates }, i) =>
    candidates.length > 0 ? { ...sentences[i], candidates } : [],
  );
  const scores = await translator.score(scored, pace);
  let next = 0;
  return items.map(({ candidates }) => (candidates.length > 0 ? scores[next++] : []));
}

/** `condition` is resolved. */
export async function runOnItems(
  translator: Translator,
  items: readonly ContrastiveItem[],
  condition: Condition,
  pace?: Pacer,
): Promise<Outputs> {
  const { beam } = condition;
  const sentences = await itemSentences(translator, items, condition, partOf(pace, 0, 0.1));
  const outputs: Outputs = await translate(translator, sentences, beam, partOf(pace, 0.1, 0.6));
  if (items.some(({ candidates }) => candidates.length > 0)) {
    const scores = await scoreCandidates(translator, items, sentences, partOf(pace, 0.6, 0.75));
    outputs.scores = scores.map((item) => item.map(({ logProbability }) => logProbability));
  }
  if (condition.context === 'none') return outputs;
  const known = items.flatMap(
    ({ answer, candidates, reference }) => candidates[answer ?? -1] ?? reference ?? [],
  );
  const references = known.length === items.length ? known : undefined;
  return {
    ...outputs,
    contextEffect: await contextEffect(translator, sentences, references, beam, partOf(pace, 0.75, 1)),
  };
}
