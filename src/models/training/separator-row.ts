import { Random } from '../../base/random';
import type { Scheme } from '../../corpus/scheme';
import type { Tensors } from '../../formats/safetensors';
import type { SpecialTokens } from '../../text/tokeniser';

/** In nats: where the separator is only ever read, it starts too unlikely to take anything from the end token. */
const UNWRITTEN_PENALTY = 10;

/**
 * Adds the separator's row where the weights lack it. It starts near the end token's, since both end a sentence,
 * but far enough from it that the two can be told apart even if the embedding is frozen.
 */
export function withSeparatorRow(
  tensors: Tensors,
  { end, separator }: SpecialTokens,
  scheme: Scheme,
): Tensors {
  const [embedding, bias] = [tensors.get('embedding'), tensors.get('output.bias')];
  if (!embedding || !bias || separator < bias.values.length) return tensors;
  const [rows, width] = embedding.shape;
  const endRow = embedding.values.subarray(end * width, (end + 1) * width);
  const spread = Math.hypot(...endRow) / Math.sqrt(width);
  const random = new Random(0);
  const extended = (values: Float32Array, more: ArrayLike<number>): Float32Array => {
    const all = new Float32Array(values.length + more.length);
    all.set(values);
    all.set(more, values.length);
    return all;
  };
  const row = endRow.map((value) => (value + spread * (random.next() < 0.5 ? -1 : 1)) * Math.SQRT1_2);
  const rowBias = bias.values[end] - (scheme.kind === 'multi-segment' ? 0 : UNWRITTEN_PENALTY);
  return new Map(tensors)
    .set('embedding', { shape: [rows + 1, width], values: extended(embedding.values, row) })
    .set('output.bias', { shape: [rows + 1], values: extended(bias.values, [rowBias]) });
}
