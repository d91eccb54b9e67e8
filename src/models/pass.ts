/** The parts of a pass: see families/family.ts. */
import { deriveSeed } from '../base/random';
import { dropoutAt, NO_DROPOUT } from '../engine/kernels';
import { attentionLayout, packRows, type Rows } from '../engine/ops/attention';
import { uploadTokens } from '../engine/ops/embed';
import type { TrainingSettings } from '../library/settings';
import type { AttentionProbe, DropoutSource, Layers, Pass } from './families/family';

export const WITHOUT_DROPOUT: DropoutSource = () => NO_DROPOUT;

export function seededDropout(rates: TrainingSettings['dropout'], seed: number): DropoutSource {
  let site = 0;
  return (kind) => dropoutAt(rates[kind], deriveSeed(seed, site++));
}

export const rowsOfSentences = (sentences: readonly (readonly number[])[]): Rows[] =>
  packRows(sentences.map((sentence) => sentence.length));

/** Packs runs of tokens one after another. Run i starts at position `starts[i]`, or at 0. */
export function packTokens(
  { embedding, fixedToken }: Layers,
  runs: readonly (readonly number[])[],
  starts: readonly number[] = [],
): Pick<Pass, 'tokens' | 'length'> {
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
  return { tokens: uploadTokens(ids, positions, embedding, fixedToken), length };
}

export function encoderPass(
  layers: Layers,
  sources: readonly number[][],
  dropout: DropoutSource,
  probe?: AttentionProbe,
): Pass {
  const rows = rowsOfSentences(sources);
  return { ...packTokens(layers, sources), self: { layout: attentionLayout(rows, rows), probe }, dropout };
}
