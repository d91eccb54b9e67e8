import { range } from '../../../base/collections';
import type { ClassicArchitecture } from '../../../library/settings';
import type { ParameterShape, Sizing } from '../sizing';

function shapes(architecture: ClassicArchitecture): ParameterShape[] {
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

export function classicSizing(architecture: ClassicArchitecture): Sizing {
  const { width, heads, feedForward, encoderLayers, decoderLayers } = architecture;
  return {
    fault:
      width % (4 * heads) === 0
        ? undefined
        : `A width of ${width} cannot have ${heads} heads: width ÷ heads must be a multiple of 4.`,
    shapes: shapes(architecture),
    cachedFloats: decoderLayers * 2 * width,
    trainingFloats: {
      kept: encoderLayers * (8 * width + feedForward) + decoderLayers * (14 * width + feedForward),
      working: 2 * feedForward + (8 + 2 * encoderLayers + 4 * decoderLayers) * width,
    },
  };
}
