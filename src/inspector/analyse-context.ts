/** Scores the references of test data under every size of true and of random context. */
import { range, sum } from '../base/collections';
import { InputError } from '../base/errors';
import { fingerprintOf } from '../base/hash';
import type { ContrastiveItem, ContrastiveSet } from '../corpus/contrastive';
import { readsContext, trainedContextSize } from '../corpus/scheme';
import {
  accuracyOf,
  compareLabels,
  confusionOf,
  favouriteOf,
  judgeScores,
  tagOf,
} from '../metrics/contrastive';
import type { Verdict } from '../metrics/contrastive';
import { groupIndices } from '../metrics/figures';
import { referenceOf } from '../metrics/generative';
import { cxmi } from '../metrics/sensitivity';
import { lineOf, pcxmiOf } from './reading';
import { partOf, type Pacer } from '../models/pacing';
import type { Translator } from '../systems/translator';
import type { Sentence } from '../systems/system';
import type { Analysis, AnalysisRequest, ContextKind, Sensitivity, Trial, WordGain } from './analysis';
import { NOISE_FLOOR } from './inspection';
import type { Library } from '../library/library';
import { MAX_CONTEXT_SIZE } from './scene';
import { conditionSchema } from '../library/settings';
import { readSample } from './sample';
import { itemSentences } from '../systems/test-context';
import { encodeTyped } from '../text/typography';

const WORDS_LISTED = 12;
const LEAST_OCCURRENCES = 3;

interface Scored {
  sentences: Sentence[];
  /** Log-probabilities as [item][token]. */
  references: number[][];
  verdicts: Verdict[];
}

async function scoreUnder(
  translator: Translator,
  set: ContrastiveSet,
  context: ContextKind,
  size: number,
  pace?: Pacer,
): Promise<Scored> {
  const { items } = set;
  const condition = { ...conditionSchema.parse({ context, beam: 1 }), size };
  const sentences = await itemSentences(translator, items, condition, partOf(pace, 0, 0.1));
  const inputs = items.map((item, i) => ({
    ...sentences[i],
    candidates: item.answer === null ? [...item.candidates, referenceOf(item) ?? ''] : item.candidates,
  }));
  const scores = await translator.scoreTokens(inputs, partOf(pace, 0.1, 1));
  const totals = items.map(({ candidates }, i) => scores[i].slice(0, candidates.length).map(sum));
  return {
    sentences,
    references: items.map(({ answer, candidates }, i) => scores[i][answer ?? candidates.length]),
    verdicts: judgeScores(set, totals),
  };
}

function trialOf(items: ContrastiveItem[], scored: Scored, alone: Scored): Trial {
  function measure(indices: number[]): Sensitivity {
    const pick = <T>(values: T[]): T[] => indices.map((i) => values[i]);
    const accuracy = accuracyOf(
      pick(items),
      pick(scored.verdicts).map(({ correct }) => correct),
    );
    const { perSentence } = cxmi({
      withContext: pick(scored.references).map(sum),
      withoutContext: pick(alone.references).map(sum),
      tokens: pick(alone.references).map(({ length }) => length),
    });
    return { cxmi: perSentence, accuracy };
  }
  const byDistance = [...groupIndices(items.keys(), (i) => tagOf(items[i], 'distance'))]
    .sort(([a], [b]) => compareLabels(a, b))
    .map(([distance, indices]) => ({ distance, ...measure(indices) }));
  return { ...measure([...items.keys()]), byDistance };
}

function wordGains(
  translator: Translator,
  items: ContrastiveItem[],
  scored: Scored,
  alone: Scored,
): WordGain[] {
  const uses = items.flatMap((item, i) => {
    const example = scored.sentences[i];
    if (example.context.source.length + example.context.target.length === 0) return [];
    const line = lineOf(translator, encodeTyped(translator.tokeniser, referenceOf(item) ?? '', 'target'));
    const gains = pcxmiOf(line, scored.references[i], alone.references[i]);
    return line.words.map(({ text }, at) => ({ word: text, gain: gains[at], example }));
  });
  return [...groupIndices(uses.keys(), (i) => uses[i].word)]
    .map(([word, indices]) => ({
      word,
      count: indices.length,
      pcxmi: sum(indices.map((i) => uses[i].gain)) / indices.length,
      example: uses[indices.reduce((best, i) => (uses[i].gain > uses[best].gain ? i : best))].example,
    }))
    .filter(({ count, pcxmi }) => count >= LEAST_OCCURRENCES && pcxmi >= NOISE_FLOOR)
    .sort((a, b) => b.pcxmi - a.pcxmi)
    .slice(0, WORDS_LISTED);
}

export async function analyseContext(
  library: Library,
  translator: Translator,
  request: AnalysisRequest,
  pace?: Pacer,
): Promise<Analysis> {
  const set = await readSample(library, request);
  const { name, items, total } = set;
  if (!readsContext(translator.scheme))
    throw new InputError('This model reads no context, so there is nothing to measure.');
  if (items.length === 0) throw new InputError(`“${name}” has no reference translations to score.`);
  const available = items.reduce((most, { sourceContext }) => Math.max(most, sourceContext.length), 0);
  const longest = Math.min(MAX_CONTEXT_SIZE, available);
  if (longest === 0) throw new InputError(`No sentence of “${name}” has context.`);

  const runs = 2 * longest + 1;
  let done = 0;
  const run = (context: ContextKind, size: number): Promise<Scored> =>
    scoreUnder(translator, set, context, size, partOf(pace, done / runs, ++done / runs));
  const alone = await run('true', 0);
  const scored = [{ true: alone, random: alone }];
  for (const size of range(longest + 1).slice(1))
    scored.push({ true: await run('true', size), random: await run('random', size) });

  const usualSize = Math.min(longest, trainedContextSize(translator.scheme));
  const usual = scored[usualSize].true;
  return {
    dataName: name,
    signature: [
      `data:${fingerprintOf(items)}`,
      `sentences:${items.length}`,
      `model:${request.modelId}`,
      ...translator.setup.scoring,
    ].join('|'),
    count: items.length,
    total,
    sizes: scored.map((one) => ({
      true: trialOf(items, one.true, alone),
      random: trialOf(items, one.random, alone),
    })),
    usualSize,
    words: wordGains(translator, items, usual, alone),
    favourite: favouriteOf(confusionOf(items, usual.verdicts))?.label,
  };
}
