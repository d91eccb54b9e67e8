/** Attention weights. The fused kernel never stores them, so they are worked out here from its inputs. */
import * as tf from '@tensorflow/tfjs-core';
import { range } from '../base/collections';
import { sharesOf } from '../base/softmax';
import { device } from '../engine/device';
import { evaluate, whole } from '../engine/tensors';
import { Decoding } from './decoding';
import type { AttentionBlock, Network } from './network';

type Kind = 'cross' | 'decoder' | 'encoder';

/** query: [queries, width], keyValue: [keys, 2 × width] → for each head, [queries from `first` on, keys] */
export function attentionWeights(
  query: Float32Array,
  keyValue: Float32Array,
  { width, heads, causal, first }: { width: number; heads: number; causal: boolean; first: number },
): Float32Array[] {
  const [queries, keys, size] = [query.length / width, keyValue.length / (2 * width), width / heads];
  return range(heads).map((head) => {
    const weights = new Float32Array((queries - first) * keys);
    for (let q = first; q < queries; q++) {
      const scores = range(causal ? q + 1 : keys).map((k) => {
        let product = 0;
        for (let i = head * size; i < (head + 1) * size; i++)
          product += query[q * width + i] * keyValue[k * 2 * width + i];
        return product / Math.sqrt(size);
      });
      weights.set(sharesOf(scores), (q - first) * keys);
    }
    return weights;
  });
}

function blocksOf({ encoder, decoder }: Network, kind: Kind): AttentionBlock[] {
  if (kind === 'cross') return decoder.layers.map(({ cross }) => cross);
  return (kind === 'encoder' ? encoder : decoder).layers.map(({ self }) => self);
}

/** [layer][head], each [queries from `first` on, keys]. `input` is the decoder's, with its start token. */
export async function readAttention(
  network: Network,
  { source, input }: { source: number[]; input: number[] },
  kind: Kind,
  first: number,
): Promise<Float32Array[][]> {
  const blocks = blocksOf(network, kind);
  const seen: tf.Tensor2D[][] = [];
  const decoding = new Decoding(network, [source], (block, ...inputs) => {
    if (blocks.includes(block)) seen.push(inputs.map((tensor) => tf.keep(tensor)));
  });
  try {
    await evaluate(() => decoding.advance([{ sentence: 0, tokens: input }]));
    const layout = { ...network.architecture, causal: kind === 'decoder', first };
    const weights = [];
    for (const [query, keyValue] of seen)
      weights.push(
        attentionWeights(await device().read(whole(query)), await device().read(whole(keyValue)), layout),
      );
    return weights;
  } finally {
    decoding.dispose();
    tf.dispose(seen);
  }
}
