/** A Transformer's parameters on the device, arranged as transformer.ts reads them. */
import * as tf from '@tensorflow/tfjs-core';
import { range } from '../base/collections';
import { Random } from '../base/random';
import type { Norm } from '../engine/ops/layer-norm';
import type { Projection } from '../engine/ops/linear';
import { Parameters, sizeOf, type Parameter } from '../engine/parameters';
import { uploadMatrix } from '../engine/tensors';
import type { Stream } from '../base/collections';
import type { NamedTensor } from '../formats/safetensors';
import { lazyWeights, type WeightSource } from './weights/source';
import { checkArchitecture, parameterShapes } from './model-size';
import type { Architecture, ClassicArchitecture } from '../library/settings';

/** What every sublayer has: a norm, and the projection back into the residual stream. */
export interface Block {
  norm: Norm;
  output: Projection;
}

export interface AttentionBlock extends Block {
  query: Projection;
  keyValue: Projection;
}

export interface FeedForwardBlock extends Block {
  inner: Projection;
}

export interface EncoderLayer {
  self: AttentionBlock;
  feedForward: FeedForwardBlock;
}

export interface DecoderLayer extends EncoderLayer {
  cross: AttentionBlock;
}

interface Stack<Layer> {
  layers: Layer[];
  /** Only a pre-norm stack ends with a norm. */
  norm?: Norm;
}

/** [positions, width]: all sines, then all cosines, as in Sockeye and Marian. */
function sinusoids(positions: number, width: number): Float32Array {
  const half = width / 2;
  return Float32Array.from({ length: positions * width }, (_, index) => {
    const [position, column] = [Math.floor(index / width), index % width];
    const angle = position / 10_000 ** ((column % half) / half);
    return column < half ? Math.sin(angle) : Math.cos(angle);
  });
}

function initialValues(parameter: Parameter, random: Random): Float32Array {
  const values = new Float32Array(sizeOf(parameter));
  const [outputs, inputs] = parameter.shape;
  if (parameter.shape.length === 1) return values.fill(parameter.name.endsWith('norm.weight') ? 1 : 0);
  // Xavier's rule, but embeddings get unit variance once they are scaled by √width.
  const limit = Math.sqrt(parameter.name === 'embedding' ? 3 / inputs : 6 / (inputs + outputs));
  return values.map(() => limit * (2 * random.next() - 1));
}

export class Network {
  readonly architecture: ClassicArchitecture;
  readonly parameters: Parameters;
  /** Its weight also embeds the tokens of both languages. */
  readonly output: Projection;
  readonly encoder: Stack<EncoderLayer>;
  readonly decoder: Stack<DecoderLayer>;
  private positions?: tf.Tensor2D;

  /** All weights start at zero: call `randomise` or `load`. */
  constructor(architecture: Architecture) {
    if (architecture.family) throw new Error('T5 has no layers yet.');
    this.architecture = architecture;
    checkArchitecture(architecture);
    const parameters = (this.parameters = new Parameters(parameterShapes(architecture)));
    const preNorm = architecture.norm === 'pre';
    const norm = (name: string): Norm => ({
      gain: parameters.get(`${name}.weight`),
      bias: parameters.get(`${name}.bias`),
      epsilon: preNorm ? 1e-6 : 1e-5,
    });
    const projection = (name: string): Projection => ({
      weight: parameters.get(`${name}.weight`),
      bias: parameters.find(`${name}.bias`),
    });
    const block = (name: string): Block => ({
      norm: norm(`${name}.norm`),
      output: projection(`${name}.output`),
    });
    const attention = (name: string): AttentionBlock => ({
      ...block(name),
      query: projection(`${name}.query`),
      keyValue: projection(`${name}.keyValue`),
    });
    const layer = (name: string): EncoderLayer => ({
      self: attention(`${name}.self`),
      feedForward: { ...block(`${name}.feedForward`), inner: projection(`${name}.feedForward.inner`) },
    });

    this.output = { weight: parameters.get('embedding'), bias: parameters.get('output.bias') };
    this.encoder = {
      layers: range(architecture.encoderLayers).map((i) => layer(`encoder.${i}`)),
      norm: preNorm ? norm('encoder.norm') : undefined,
    };
    this.decoder = {
      layers: range(architecture.decoderLayers).map((i) => ({
        ...layer(`decoder.${i}`),
        cross: attention(`decoder.${i}.cross`),
      })),
      norm: preNorm ? norm('decoder.norm') : undefined,
    };
  }

  /** [at least `length`, width]. It grows as needed, so no sentence is too long. */
  positionTable(length: number): tf.Tensor2D {
    if (this.positions && this.positions.shape[0] >= length) return this.positions;
    this.positions?.dispose();
    const { width } = this.architecture;
    const rows = Math.max(256, 2 ** Math.ceil(Math.log2(length)));
    return (this.positions = tf.keep(uploadMatrix(sinusoids(rows, width), width)));
  }

  randomise(seed: number): this {
    const { all, weights } = this.parameters;
    all.forEach((parameter, index) =>
      weights.write(parameter, initialValues(parameter, new Random(seed, index))),
    );
    return this;
  }

  /** Takes the weights as they come, so that only the device holds them all. If that fails, it is disposed of. */
  async load(tensors: Stream<[name: string, tensor: NamedTensor]>): Promise<this> {
    const lacking = new Map(this.parameters.all.map((parameter) => [parameter.name, parameter]));
    try {
      for await (const [name, { values }] of tensors) {
        const parameter = lacking.get(name);
        if (parameter) this.parameters.weights.write(parameter, values);
        lacking.delete(name);
      }
      if (lacking.size > 0) throw new Error(`The weights lack ${[...lacking.keys()][0]}.`);
      return this;
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** As they are on the device whenever they are read. */
  weights(): WeightSource {
    const { all, weights } = this.parameters;
    return lazyWeights(
      new Map(
        all.map((parameter) => [
          parameter.name,
          { shape: parameter.shape, read: () => weights.read(parameter) },
        ]),
      ),
    );
  }

  dispose(): void {
    this.parameters.dispose();
    this.positions?.dispose();
  }
}
