/**
 * Batched beam search, as in Sockeye; a beam of 1 is greedy search.
 *
 * A hypothesis costs minus its log-probability. When it ends, the cost is divided by its length, and it keeps
 * competing for a place in the beam. A sentence is done when its whole beam has ended.
 */
import { groupWithin, range } from '../base/collections';
import { gatherRows } from '../engine/ops/gather-rows';
import { outputTopK } from '../engine/ops/output';
import { evaluate, uploadMatrix } from '../engine/tensors';
import { Decoding, type Extension } from './decoding';
import type { Network } from './network';
import { batchTokenLimit, type Pacer } from './pacing';

export interface SearchItem {
  source: number[];
  /** The decoder's first input: the start token, then any forced tokens. */
  prefix: number[];
  /** The most tokens to write, counting the end token, which is forced as the last. */
  maxLength: number;
  /** Tokens never to write. */
  banned: readonly number[];
}

export interface SearchOptions {
  beam: number;
  end: number;
  /** The exponent of the length that divides a finished cost; 1 by default, and 0 for none. */
  lengthPenalty?: number;
}

export interface Hypothesis {
  /** Without the prefix and the end token. */
  ids: number[];
  cost: number;
}

interface Slot extends Hypothesis {
  finished: boolean;
  /** The row of the last step that it continues. */
  parent?: number;
}

/** The next tokens that the model likes best for one row, and the end token's log-probability. */
interface Prediction {
  tokens: Float32Array;
  logProbabilities: Float32Array;
  ending: number;
}

function continuations(slot: Slot, parent: number, next: Prediction, item: SearchItem, end: number): Slot[] {
  const ended = (logProbability: number): Slot => ({
    ids: slot.ids,
    cost: slot.cost - logProbability,
    finished: true,
    parent,
  });
  if (slot.ids.length + 1 >= item.maxLength) return [ended(next.ending)];
  const slots: Slot[] = [];
  next.tokens.forEach((token, rank) => {
    const logProbability = next.logProbabilities[rank];
    if (token === end) slots.push(ended(logProbability));
    else if (!item.banned.includes(token))
      slots.push({ ids: [...slot.ids, token], cost: slot.cost - logProbability, finished: false, parent });
  });
  return slots;
}

const byCost = (a: Hypothesis, b: Hypothesis): number => a.cost - b.cost;

async function predict(
  network: Network,
  decoding: Decoding,
  extensions: Extension[],
  k: number,
  end: number,
): Promise<Prediction[]> {
  let rows = 0;
  const lastRows = Int32Array.from(extensions, ({ tokens }) => (rows += tokens.length) - 1);
  const best = await evaluate(() => {
    const probes = uploadMatrix(new Int32Array(extensions.length).fill(end), 1);
    const wanted = rows > extensions.length && uploadMatrix(lastRows, 1);
    const states = decoding.advance(extensions);
    return outputTopK(wanted ? gatherRows(states, states, wanted) : states, network.output, k, probes);
  });
  return extensions.map((_, row) => {
    const from = row * (2 * k + 1);
    const ending = best[from + 2 * k];
    if (Number.isNaN(ending)) throw new Error('The model gave NaN, so its weights are damaged.');
    return {
      logProbabilities: best.subarray(from, from + k),
      tokens: best.subarray(from + k, from + 2 * k),
      ending,
    };
  });
}

async function searchBatch(
  network: Network,
  items: readonly SearchItem[],
  { beam, end, lengthPenalty = 1 }: SearchOptions,
  afterStep: () => Promise<void> | undefined,
): Promise<Hypothesis[][]> {
  const k = Math.min(
    network.architecture.vocabulary,
    beam + Math.max(...items.map(({ banned }) => banned.length)),
  );
  let beams = items.map((): Slot[] => [{ ids: [], cost: 0, finished: false }]);
  const decoding = new Decoding(
    network,
    items.map(({ source }) => source),
  );
  try {
    for (;;) {
      const extensions = beams.flatMap((slots, sentence) =>
        slots
          .filter(({ finished }) => !finished)
          .map(({ ids, parent }) => ({
            sentence,
            parent,
            tokens: ids.length ? ids.slice(-1) : items[sentence].prefix,
          })),
      );
      if (extensions.length === 0) break;
      const predictions = await predict(network, decoding, extensions, k, end);

      let row = 0;
      beams = beams.map((slots, sentence) => {
        const candidates = slots.flatMap((slot) =>
          slot.finished ? slot : continuations(slot, row, predictions[row++], items[sentence], end),
        );
        const kept = candidates.sort(byCost).slice(0, beam);
        for (const slot of kept)
          if (slot.finished && !slots.includes(slot)) slot.cost /= (slot.ids.length + 1) ** lengthPenalty;
        return kept;
      });
      await afterStep();
    }
  } finally {
    decoding.dispose();
  }
  return beams.map((slots) => slots.sort(byCost).map(({ ids, cost }) => ({ ids, cost })));
}

/** Each item's hypotheses, best first. They do not depend on which items go together. */
export async function search(
  network: Network,
  items: readonly SearchItem[],
  options: SearchOptions,
  pace?: Pacer,
): Promise<Hypothesis[][]> {
  // Sentences of like length finish together.
  const order = range(items.length).sort((a, b) => items[a].maxLength - items[b].maxLength);
  const size = (i: number): number =>
    Math.max(1, options.beam / 2) * (items[i].source.length + items[i].prefix.length);
  const results: Hypothesis[][] = [];
  let done = 0;
  for (const batch of groupWithin(order, batchTokenLimit(), size)) {
    const found = await searchBatch(
      network,
      batch.map((i) => items[i]),
      options,
      () => pace?.(done / items.length),
    );
    batch.forEach((index, i) => (results[index] = found[i]));
    done += batch.length;
  }
  return results;
}
