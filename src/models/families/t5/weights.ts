/** The parameters of sizing.ts, arranged as layers.ts reads them. */
import { range } from '../../../base/collections';
import type { RmsNorm } from '../../../engine/ops/layer-norm';
import type { Projection } from '../../../engine/ops/linear';
import type { Parameter, Parameters } from '../../../engine/parameters';
import type { T5Architecture } from '../../../library/settings';
import type { AttentionProjections } from '../family';

/** What every sublayer has: a norm, and the projection back into the residual stream. */
export interface Block {
  norm: RmsNorm;
  output: Projection;
}

export type AttentionBlock = Block & AttentionProjections;

export interface FeedForwardBlock extends Block {
  inner: Projection;
  /** From version 1.1 on. */
  gate?: Projection;
}

export interface EncoderLayer {
  self: AttentionBlock;
  feedForward: FeedForwardBlock;
}

export interface DecoderLayer extends EncoderLayer {
  cross: AttentionBlock;
}

interface Stack<Layer> {
  /** [buckets, heads], shared by all the layers */
  relativeBias: Parameter;
  layers: Layer[];
  norm: RmsNorm;
}

export function arrange(
  { encoderLayers, decoderLayers, activation, epsilon }: T5Architecture,
  parameters: Parameters,
): { encoder: Stack<EncoderLayer>; decoder: Stack<DecoderLayer> } {
  const norm = (name: string): RmsNorm => ({ gain: parameters.get(`${name}.norm.weight`), epsilon });
  const projection = (name: string): Projection => ({ weight: parameters.get(`${name}.weight`) });
  const block = (name: string): Block => ({ norm: norm(name), output: projection(`${name}.output`) });
  const attention = (name: string): AttentionBlock => ({
    ...block(name),
    query: projection(`${name}.query`),
    keyValue: projection(`${name}.keyValue`),
  });
  const feedForward = (name: string): FeedForwardBlock => ({
    ...block(name),
    inner: projection(`${name}.inner`),
    gate: activation === 'gated-gelu' ? projection(`${name}.gate`) : undefined,
  });
  const layer = (name: string): EncoderLayer => ({
    self: attention(`${name}.self`),
    feedForward: feedForward(`${name}.feedForward`),
  });
  const stack = <Layer>(name: string, count: number, layerAt: (name: string) => Layer): Stack<Layer> => ({
    relativeBias: parameters.get(`${name}.relativeBias`),
    layers: range(count).map((i) => layerAt(`${name}.${i}`)),
    norm: norm(name),
  });
  return {
    encoder: stack('encoder', encoderLayers, layer),
    decoder: stack('decoder', decoderLayers, (name) => ({
      ...layer(name),
      cross: attention(`${name}.cross`),
    })),
  };
}
