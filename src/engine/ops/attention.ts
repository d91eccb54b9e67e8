import type { Tensor2D } from '@tensorflow/tfjs-core';
import { device } from '../device';
import type { Attention, Dropout } from '../kernels';
import { defineOperation } from '../tape';
import { emptyMatrix, uploadMatrix, whole } from '../tensors';

/** Consecutive rows of a packed matrix: one sentence, as a rule. */
export interface Rows {
  start: number;
  count: number;
}

/** Which queries see which keys. It takes the place of padding and masks. */
export interface AttentionLayout {
  /** int32 [segments, 4] */
  segments: Tensor2D;
  causal: boolean;
}

/** The rows of sentences of these lengths, packed one after another. */
export function packRows(lengths: readonly number[]): Rows[] {
  let start = 0;
  return lengths.map((count) => ({ start: (start += count) - count, count }));
}

/** The queries in `queries[i]` attend to the keys in `keys[i]`. */
export function attentionLayout(
  queries: readonly Rows[],
  keys: readonly Rows[],
  causal = false,
): AttentionLayout {
  const segments = new Int32Array(4 * queries.length);
  queries.forEach(({ start, count }, i) => segments.set([start, count, keys[i].start, keys[i].count], 4 * i));
  return { segments: uploadMatrix(segments, 4), causal };
}

type Inputs = { query: Tensor2D; keyValue: Tensor2D };

interface Options {
  layout: AttentionLayout;
  heads: number;
  dropout: Dropout;
}

function describe({ query, keyValue }: Inputs, { layout, heads, dropout }: Options): Omit<Attention, 'out'> {
  return {
    query: whole(query),
    keyValue: whole(keyValue),
    segments: whole(layout.segments),
    segmentCount: layout.segments.shape[0],
    queryRows: query.shape[0],
    keyRows: keyValue.shape[0],
    width: query.shape[1],
    causal: layout.causal,
    heads,
    dropout,
  };
}

const operation = defineOperation<Inputs, Options>('SegueAttention', {
  forward(inputs, options) {
    const out = emptyMatrix(...inputs.query.shape);
    device().kernels.attention({ ...describe(inputs, options), out: whole(out) });
    return out;
  },

  saves: ['query', 'keyValue'],
  backward(gradient, inputs, output, options) {
    const query = emptyMatrix(...inputs.query.shape);
    const keyValue = emptyMatrix(...inputs.keyValue.shape);
    device().kernels.attentionGradient({
      ...describe(inputs, options),
      output: whole(output),
      gradient: whole(gradient),
      queryGradient: whole(query),
      keyValueGradient: whole(keyValue),
      scratch: whole(emptyMatrix(query.shape[0], 2 * options.heads)),
    });
    return { query, keyValue };
  },
});

/** query: [queries, width], keyValue: [keys, 2 × width] → [queries, width] */
export function attention(query: Tensor2D, keyValue: Tensor2D, options: Options): Tensor2D {
  return operation({ query, keyValue }, options);
}
