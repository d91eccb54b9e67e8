import { Random } from '../../base/random';
import { writesContext, type Scheme } from '../../corpus/scheme';
import type { NamedTensor } from '../../formats/safetensors';
import type { SpecialTokens } from '../../text/tokeniser';
import type { WeightSource } from '../weights/source';

/** In nats: where the separator is only ever read, it starts too unlikely to take anything from the end token. */
const UNWRITTEN_PENALTY = 10;

function withRow({ shape: [rows, ...rest], values }: NamedTensor, row: ArrayLike<number>): NamedTensor {
  const all = new Float32Array(values.length + row.length);
  all.set(values);
  all.set(row, values.length);
  return { shape: [rows + 1, ...rest], values: all };
}

/** Near the end token's, since both end a sentence, but far enough that the two differ even if the embedding is frozen. */
function separatorEmbedding({ shape: [, width], values }: NamedTensor, end: number): Float32Array {
  const endRow = values.subarray(end * width, (end + 1) * width);
  const spread = Math.hypot(...endRow) / Math.sqrt(width);
  const random = new Random(0);
  return endRow.map((value) => (value + spread * (random.next() < 0.5 ? -1 : 1)) * Math.SQRT1_2);
}

/** Adds the separator's row where the weights lack it. */
export async function* withSeparatorRow(
  weights: WeightSource,
  { end, separator }: SpecialTokens,
  scheme: Scheme,
): AsyncGenerator<[string, NamedTensor]> {
  const penalty = writesContext(scheme) ? 0 : UNWRITTEN_PENALTY;
  for await (const [name, tensor] of weights) {
    const lacksRow = separator >= tensor.shape[0];
    if (name === 'embedding' && lacksRow) yield [name, withRow(tensor, separatorEmbedding(tensor, end))];
    else if (name === 'output.bias' && lacksRow)
      yield [name, withRow(tensor, [tensor.values[end] - penalty])];
    else yield [name, tensor];
  }
}
