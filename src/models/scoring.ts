/** Forced scoring: how probable a model finds given translations, token by token. */
import type { Tensor2D } from '@tensorflow/tfjs-core';
import { groupWithin, sum } from '../base/collections';
import { checkIds } from '../engine/ops/embed';
import { LOSS_COLUMN, outputLoss } from '../engine/ops/output';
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

/** From the decoder's states, [tokens, width], and the tokens that they should write, to a row for each. */
type Reader = (states: Tensor2D, labels: Tensor2D) => Tensor2D;

/** The candidates of an item share one pass over its source and one over its prefix. */
async function readBatch(
  network: Network,
  items: readonly ScoringItem[],
  read: Reader,
): Promise<Float32Array[][][]> {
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
  const rows = await evaluate(() => {
    const labels = uploadMatrix(Int32Array.from(ids), 1);
    if (prefixes.length > 0) decoding.prime(prefixes);
    return read(decoding.advance(extensions), labels);
  }).finally(() => decoding.dispose());

  const columns = rows.length / ids.length;
  let row = 0;
  const next = (): Float32Array => rows.subarray(columns * row, columns * ++row);
  return items.map(({ candidates }) => candidates.map((candidate) => candidate.map(next)));
}

/** What `read` makes of each candidate's tokens, as [item][candidate][token]. */
export async function readTokens(
  network: Network,
  items: readonly ScoringItem[],
  read: Reader,
  pace?: Pacer,
): Promise<Float32Array[][][]> {
  const size = ({ source, prefix, candidates }: ScoringItem): number =>
    Math.max(source.length, sum(candidates.map((candidate) => prefix.length + candidate.length)));
  const results: Float32Array[][][] = [];
  for (const batch of groupWithin(items, batchTokenLimit(network.architecture), size)) {
    results.push(...(await readBatch(network, batch, read)));
    await pace?.(results.length / items.length);
  }
  return results;
}

/** Log-probabilities in nats, as [item][candidate][token]. They do not depend on which items go together. */
export async function scoreTokens(
  network: Network,
  items: readonly ScoringItem[],
  pace?: Pacer,
): Promise<number[][][]> {
  const loss: Reader = (states, labels) =>
    outputLoss(states, { output: network.output, labels, smoothing: 0 });
  const losses = await readTokens(network, items, loss, pace);
  return losses.map((candidates) =>
    candidates.map((tokens) => tokens.map((row) => row[LOSS_COLUMN.logProbability])),
  );
}
