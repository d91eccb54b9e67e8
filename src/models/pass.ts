/** What differs between training, scoring and search, so that all three can share one Transformer. */
import type { Tensor2D } from '@tensorflow/tfjs-core';
import { deriveSeed } from '../base/random';
import { dropoutAt, NO_DROPOUT, type Dropout } from '../engine/kernels';
import { attentionLayout, packRows, type AttentionLayout, type Rows } from '../engine/ops/attention';
import { uploadTokens, type Tokens } from '../engine/ops/embed';
import type { TrainingSettings } from '../library/settings';
import type { AttentionBlock, Network } from './network';

type DropoutRates = TrainingSettings['dropout'];

/** Gives each place that calls it, in turn, a mask of its own. */
export type DropoutSource = (kind: keyof DropoutRates) => Dropout;

export const WITHOUT_DROPOUT: DropoutSource = () => NO_DROPOUT;

export function seededDropout(rates: DropoutRates, seed: number): DropoutSource {
  let site = 0;
  return (kind) => dropoutAt(rates[kind], deriveSeed(seed, site++));
}

/** What the queries of an attention block can see. */
export interface View {
  layout: AttentionLayout;
  /** Supplies a block's keys and values, calling `project` for any new ones. */
  cache?(block: AttentionBlock, project: () => Tensor2D): Tensor2D;
}

/** Is shown what each attention block compares. query: [queries, width], keyValue: [keys, 2 × width] */
export type AttentionProbe = (block: AttentionBlock, query: Tensor2D, keyValue: Tensor2D) => void;

/** One stack's run over packed sentences. */
export interface Pass {
  network: Network;
  tokens: Tokens;
  /** One more than the last position of any token. */
  length: number;
  self: View;
  dropout: DropoutSource;
  probe?: AttentionProbe;
}

export interface DecoderPass extends Pass {
  cross: View;
}

export const rowsOfSentences = (sentences: readonly (readonly number[])[]): Rows[] =>
  packRows(sentences.map((sentence) => sentence.length));

/** Packs runs of tokens one after another. Run i starts at position `starts[i]`, or at 0. */
export function packTokens(
  network: Network,
  runs: readonly (readonly number[])[],
  starts: readonly number[] = [],
): Pick<Pass, 'network' | 'tokens' | 'length'> {
  const ids: number[] = [];
  const positions: number[] = [];
  let length = 0;
  runs.forEach((run, i) => {
    let position = starts[i] ?? 0;
    for (const id of run) {
      ids.push(id);
      positions.push(position++);
    }
    length = Math.max(length, position);
  });
  return {
    network,
    tokens: uploadTokens(ids, positions, network.output.weight, network.architecture.fixedToken),
    length,
  };
}

export function encoderPass(network: Network, sources: readonly number[][], dropout: DropoutSource): Pass {
  const rows = rowsOfSentences(sources);
  return { ...packTokens(network, sources), self: { layout: attentionLayout(rows, rows) }, dropout };
}
