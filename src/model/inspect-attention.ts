/** Attention weights. The fused kernel never stores them, so they are worked out here from its inputs. */
import * as tf from '@tensorflow/tfjs-core';
import { range } from '../base/collections';
import { device } from '../engine/device';
import { evaluate, whole } from '../engine/tensors';
import {
  sharesOf,
  type AttentionKind,
  type AttentionMaps,
  type Reading,
  type Token,
} from '../study/inspection';
import { Decoding } from './decoding';
import { passageOf, tokensOf } from './inspect-reading';
import type { AttentionBlock, Network } from './network';
import type { Translator } from './translator';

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

function blocksOf({ encoder, decoder }: Network, kind: AttentionKind): AttentionBlock[] {
  if (kind === 'cross') return decoder.layers.map(({ cross }) => cross);
  return (kind === 'encoder' ? encoder : decoder).layers.map(({ self }) => self);
}

export async function attentionMaps(
  translator: Translator,
  reading: Reading,
  kind: AttentionKind,
): Promise<AttentionMaps> {
  const { network } = translator;
  const { encoder, decoder } = tokensOf(translator, passageOf(reading));
  const input = decoder.slice(0, -1);
  const rows = kind === 'encoder' ? encoder : decoder.slice(1);
  const first = rows.length - 1 - (kind === 'encoder' ? reading.source : reading.target).ids.length;
  const ids = (tokens: Token[]): number[] => tokens.map(({ id }) => id);

  const blocks = blocksOf(network, kind);
  const seen: tf.Tensor2D[][] = [];
  const decoding = new Decoding(network, [ids(encoder)], (block, ...inputs) => {
    if (blocks.includes(block)) seen.push(inputs.map((tensor) => tf.keep(tensor)));
  });
  try {
    await evaluate(() => decoding.advance([{ sentence: 0, tokens: ids(input) }]));
    const layout = { ...network.architecture, causal: kind === 'decoder', first };
    const weights = [];
    for (const [query, keyValue] of seen)
      weights.push(
        attentionWeights(await device().read(whole(query)), await device().read(whole(keyValue)), layout),
      );
    return { queries: rows.slice(first), keys: kind === 'decoder' ? input : encoder, weights };
  } finally {
    decoding.dispose();
    tf.dispose(seen);
  }
}
