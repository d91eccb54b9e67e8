/** Forced scoring: how probable a model finds given translations, token by token. */
import { groupWithin, sum } from '../base/collections';
import { checkIds } from '../engine/ops/embed';
import { LOSS_COLUMN, LOSS_COLUMNS, outputLoss } from '../engine/ops/output';
import { evaluate, uploadMatrix } from '../engine/tensors';
import { Decoding, type Extension } from './decoding';
import type { Network } from './network';
import { batchTokenLimit, type Pacer } from './pacing';

export interface ScoringItem {
  source: number[];
  /** The decoder's input before each candidate: the start token, then any target context. It is not scored. */
  prefix: number[];
  /** Each ends with the end token. */
  candidates: number[][];
}

/** The candidates of an item share one pass over its source and one over its prefix. */
async function scoreBatch(network: Network, items: readonly ScoringItem[]): Promise<number[][][]> {
  const prefixes: Extension[] = [];
  const extensions = items.flatMap(({ prefix, candidates }, sentence) => {
    const parent =
      prefix.length > 1 ? prefixes.push({ sentence, tokens: prefix.slice(0, -1) }) - 1 : undefined;
    return candidates.map((ids) => ({
      sentence,
      parent,
      tokens: [...prefix.slice(-1), ...ids.slice(0, -1)],
    }));
  });
  const ids = items.flatMap(({ candidates }) => candidates.flat());
  checkIds(ids, network.output.weight);

  const decoding = new Decoding(
    network,
    items.map(({ source }) => source),
  );
  const losses = await evaluate(() => {
    const labels = uploadMatrix(Int32Array.from(ids), 1);
    if (prefixes.length > 0) decoding.prime(prefixes);
    return outputLoss(decoding.advance(extensions), { output: network.output, labels, smoothing: 0 });
  }).finally(() => decoding.dispose());

  let row = 0;
  const next = (): number => losses[LOSS_COLUMNS * row++ + LOSS_COLUMN.logProbability];
  return items.map(({ candidates }) => candidates.map((candidate) => candidate.map(next)));
}

/** Log-probabilities in nats, as [item][candidate][token]. They do not depend on which items go together. */
export async function scoreTokens(
  network: Network,
  items: readonly ScoringItem[],
  pace?: Pacer,
): Promise<number[][][]> {
  const size = ({ source, prefix, candidates }: ScoringItem): number =>
    Math.max(source.length, sum(candidates.map((candidate) => prefix.length + candidate.length)));
  const scores: number[][][] = [];
  for (const batch of groupWithin(items, batchTokenLimit(), size)) {
    scores.push(...(await scoreBatch(network, batch)));
    await pace?.(scores.length / items.length);
  }
  return scores;
}
