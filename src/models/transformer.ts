/**
 * The Transformer of Vaswani et al. (2017), in Sockeye's pre-norm or Marian's post-norm layout.
 *
 * Sentences are packed one after another into a [tokens, width] matrix, with no padding. Each `View` of the
 * pass says which rows may attend to which.
 */
import { tidy, type Tensor2D } from '@tensorflow/tfjs-core';
import { attention } from '../engine/ops/attention';
import { embed } from '../engine/ops/embed';
import { layerNorm } from '../engine/ops/layer-norm';
import { linear } from '../engine/ops/linear';
import type { AttentionBlock, Block, DecoderLayer, EncoderLayer, FeedForwardBlock } from './network';
import type { DecoderPass, Pass, View } from './pass';

/** → [tokens, width] */
function embedTokens({ network, tokens, length, dropout }: Pass): Tensor2D {
  const positionTable = network.positionTable(length);
  return embed(tokens, { table: network.output.weight, positionTable, dropout: dropout('residual') });
}

/** x: [queries, width], memory: [keys, width] → [queries, width] */
function attend(x: Tensor2D, memory: Tensor2D, block: AttentionBlock, view: View, pass: Pass): Tensor2D {
  const project = (): Tensor2D => linear(memory, block.keyValue);
  const query = linear(x, block.query);
  const keyValue = view.cache?.(block, project) ?? project();
  pass.probe?.(block, query, keyValue);
  return attention(query, keyValue, {
    layout: view.layout,
    heads: pass.network.architecture.heads,
    dropout: pass.dropout('attention'),
  });
}

/** x: [tokens, width] → [tokens, feedForward] */
function expand(x: Tensor2D, block: FeedForwardBlock, pass: Pass): Tensor2D {
  const { activation } = pass.network.architecture;
  return linear(x, block.inner, { activation, dropout: pass.dropout('activation') });
}

/** Owns the norm and the last projection, so that dropout and the residual fuse into that projection. */
function sublayer(x: Tensor2D, block: Block, pass: Pass, transform: (h: Tensor2D) => Tensor2D): Tensor2D {
  const addToX = (h: Tensor2D): Tensor2D =>
    linear(transform(h), block.output, { residual: x, dropout: pass.dropout('residual') });
  return tidy(() =>
    pass.network.architecture.norm === 'pre'
      ? addToX(layerNorm(x, block.norm))
      : layerNorm(addToX(x), block.norm),
  );
}

/** x: [sourceTokens, width] */
function encoderLayer(x: Tensor2D, layer: EncoderLayer, pass: Pass): Tensor2D {
  x = sublayer(x, layer.self, pass, (h) => attend(h, h, layer.self, pass.self, pass));
  return sublayer(x, layer.feedForward, pass, (h) => expand(h, layer.feedForward, pass));
}

/** x: [targetTokens, width], memory: [sourceTokens, width] */
function decoderLayer(x: Tensor2D, memory: Tensor2D, layer: DecoderLayer, pass: DecoderPass): Tensor2D {
  x = sublayer(x, layer.self, pass, (h) => attend(h, h, layer.self, pass.self, pass));
  x = sublayer(x, layer.cross, pass, (h) => attend(h, memory, layer.cross, pass.cross, pass));
  return sublayer(x, layer.feedForward, pass, (h) => expand(h, layer.feedForward, pass));
}

/** → [sourceTokens, width] */
export function encode(pass: Pass): Tensor2D {
  const { layers, norm } = pass.network.encoder;
  const x = layers.reduce((h, layer) => encoderLayer(h, layer, pass), embedTokens(pass));
  return norm ? layerNorm(x, norm) : x;
}

/** memory: [sourceTokens, width] → [targetTokens, width], ready for the output projection */
export function decode(memory: Tensor2D, pass: DecoderPass): Tensor2D {
  const { layers, norm } = pass.network.decoder;
  const x = layers.reduce((h, layer) => decoderLayer(h, memory, layer, pass), embedTokens(pass));
  return norm ? layerNorm(x, norm) : x;
}

/** For tokens that are only attended to: fills the cache as `decode` does, and stops at the last keys. */
export function prime(memory: Tensor2D, pass: DecoderPass): void {
  const { layers } = pass.network.decoder;
  const x = layers.slice(0, -1).reduce((h, layer) => decoderLayer(h, memory, layer, pass), embedTokens(pass));
  const { self } = layers[layers.length - 1];
  const h = pass.network.architecture.norm === 'pre' ? layerNorm(x, self.norm) : x;
  pass.self.cache?.(self, () => linear(h, self.keyValue));
}
