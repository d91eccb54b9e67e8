import { device } from '../device';
import type { FlatBuffers, Parameter, Parameters } from '../parameters';
import { whole } from '../tensors';

export interface AdamSettings {
  beta1: number;
  beta2: number;
  epsilon: number;
}

/** Owns the gradients and both moments. While it exists, backpropagation reaches the trainable parameters. */
export class Adam {
  readonly gradients: FlatBuffers;
  readonly mean: FlatBuffers;
  readonly variance: FlatBuffers;

  constructor(
    private readonly parameters: Parameters,
    private readonly settings: AdamSettings,
    isTrainable: (parameter: Parameter) => boolean = () => true,
  ) {
    this.gradients = parameters.newBuffers();
    this.mean = parameters.newBuffers();
    this.variance = parameters.newBuffers();
    // A frozen parameter gets no gradient, so its moments and its updates stay exactly zero.
    for (const parameter of parameters.all.filter(isTrainable))
      parameter.gradient = this.gradients.span(parameter);
  }

  /** Applies the accumulated gradients and zeroes them. `step` counts from 1. */
  update(step: number, learningRate: number): void {
    const { beta1, beta2 } = this.settings;
    this.parameters.weights.shards.forEach((weights, shard) => {
      device().kernels.adam({
        ...this.settings,
        weights: whole(weights),
        gradients: whole(this.gradients.shards[shard]),
        mean: whole(this.mean.shards[shard]),
        variance: whole(this.variance.shards[shard]),
        stepSize: learningRate / (1 - beta1 ** step),
        varianceScale: 1 / Math.sqrt(1 - beta2 ** step),
      });
    });
  }

  dispose(): void {
    for (const parameter of this.parameters.all) parameter.gradient = undefined;
    for (const buffers of [this.gradients, this.mean, this.variance]) buffers.dispose();
  }
}
