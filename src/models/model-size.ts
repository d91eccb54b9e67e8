/** What a model consists of and what it costs, known without building it. */
import { range, sum } from '../base/collections';
import { InputError } from '../base/errors';
import { elementCount } from '../formats/safetensors';
import { isFrozen, type Freeze } from './training/freezing';
import type { Architecture } from '../library/settings';

export interface ParameterShape {
  name: string;
  shape: number[];
}

export function checkArchitecture({ width, heads }: Architecture): void {
  if (width % (4 * heads) !== 0)
    throw new InputError(
      `A width of ${width} cannot have ${heads} heads: width ÷ heads must be a multiple of 4.`,
    );
}

/** Every parameter, by the name that it has in a model file. Matrices are [outputs, inputs]. */
export function parameterShapes(architecture: Architecture): ParameterShape[] {
  const { width, feedForward, vocabulary } = architecture;
  const preNorm = architecture.norm === 'pre';
  const bias = (name: string, length: number): ParameterShape => ({ name: `${name}.bias`, shape: [length] });
  const norm = (name: string): ParameterShape[] => [
    { name: `${name}.weight`, shape: [width] },
    bias(name, width),
  ];
  const linear = (name: string, outputs: number, inputs: number, biased: boolean): ParameterShape[] => [
    { name: `${name}.weight`, shape: [outputs, inputs] },
    ...(biased ? [bias(name, outputs)] : []),
  ];
  const layer = (name: string, attentions: string[]): ParameterShape[] => [
    ...attentions.flatMap((block) => [
      ...norm(`${name}.${block}.norm`),
      ...linear(`${name}.${block}.query`, width, width, !preNorm),
      ...linear(`${name}.${block}.keyValue`, 2 * width, width, !preNorm),
      ...linear(`${name}.${block}.output`, width, width, !preNorm),
    ]),
    ...norm(`${name}.feedForward.norm`),
    ...linear(`${name}.feedForward.inner`, feedForward, width, true),
    ...linear(`${name}.feedForward.output`, width, feedForward, true),
  ];
  const stack = (name: string, layers: number, attentions: string[]): ParameterShape[] => [
    ...range(layers).flatMap((index) => layer(`${name}.${index}`, attentions)),
    ...(preNorm ? norm(`${name}.norm`) : []),
  ];
  return [
    { name: 'embedding', shape: [vocabulary, width] },
    bias('output', vocabulary),
    ...stack('encoder', architecture.encoderLayers, ['self']),
    ...stack('decoder', architecture.decoderLayers, ['self', 'cross']),
  ];
}

/** With `freeze`, only those that train. */
export function countParameters(architecture: Architecture, freeze?: Freeze): number {
  const counted = parameterShapes(architecture).filter(({ name }) => !isFrozen(name, freeze));
  return sum(counted.map(({ shape }) => elementCount(shape)));
}

/** An upper estimate of the device memory that training takes, in bytes. */
export function trainingBytes(architecture: Architecture, microBatchTokens: number, freeze?: Freeze): number {
  const { width, feedForward, encoderLayers, decoderLayers, vocabulary } = architecture;
  // What each token keeps for the backward pass, and what that pass holds at one time.
  const kept = encoderLayers * (8 * width + feedForward) + decoderLayers * (14 * width + feedForward);
  const working = 2 * feedForward + (8 + 2 * encoderLayers + 4 * decoderLayers) * width;
  // A GPU's pool rounds rows up to a power of two.
  const rows = 2 ** Math.ceil(Math.log2(microBatchTokens));
  const logits = Math.max(2 ** 22, 128 * vocabulary);
  // Weights; and for those that train, gradients and Adam's two moments.
  const parameters = countParameters(architecture) + 3 * countParameters(architecture, freeze);
  return 4 * (parameters + rows * (kept + working) + logits);
}

/** Refuses a run that will not fit, before anything is allocated. */
export function checkTrainingFits(
  architecture: Architecture,
  microBatchTokens: number,
  limit: number,
  freeze?: Freeze,
): void {
  const needed = trainingBytes(architecture, microBatchTokens, freeze);
  if (needed <= limit) return;
  const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;
  let fitting = 2 ** Math.floor(Math.log2(microBatchTokens));
  while (fitting >= 256 && trainingBytes(architecture, fitting, freeze) > limit) fitting /= 2;
  const remedy =
    fitting >= 256
      ? `Reduce the micro-batch from ${microBatchTokens} to ${fitting} tokens; the batch, and so the result, stays the same.`
      : 'Reduce the width, the layers or the vocabulary, or freeze some layers.';
  throw new InputError(
    `Training this model needs about ${gigabytes(needed)}, and the device has ${gigabytes(limit)}. ${remedy}`,
  );
}
