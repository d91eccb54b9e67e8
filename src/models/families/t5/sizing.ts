import { range } from '../../../base/collections';
import type { T5Architecture } from '../../../library/settings';
import type { ParameterShape, Sizing } from '../sizing';

/** Nothing has a bias, and every value is as published: no scale is folded in. */
function shapes(architecture: T5Architecture): ParameterShape[] {
  const { width, heads, feedForward, vocabulary, buckets } = architecture;
  const attended = heads * architecture.headWidth;
  const weight = (name: string, ...shape: number[]): ParameterShape => ({ name: `${name}.weight`, shape });
  const layer = (name: string, attentions: string[]): ParameterShape[] => [
    ...attentions.flatMap((block) => [
      weight(`${name}.${block}.norm`, width),
      weight(`${name}.${block}.query`, attended, width),
      weight(`${name}.${block}.keyValue`, 2 * attended, width),
      weight(`${name}.${block}.output`, width, attended),
    ]),
    weight(`${name}.feedForward.norm`, width),
    ...(architecture.activation === 'gated-gelu'
      ? [weight(`${name}.feedForward.gate`, feedForward, width)]
      : []),
    weight(`${name}.feedForward.inner`, feedForward, width),
    weight(`${name}.feedForward.output`, width, feedForward),
  ];
  const stack = (name: string, layers: number, attentions: string[]): ParameterShape[] => [
    { name: `${name}.relativeBias`, shape: [buckets, heads] },
    ...range(layers).flatMap((index) => layer(`${name}.${index}`, attentions)),
    weight(`${name}.norm`, width),
  ];
  return [
    { name: 'embedding', shape: [vocabulary, width] },
    ...(architecture.tiedOutput ? [] : [weight('output', vocabulary, width)]),
    ...stack('encoder', architecture.encoderLayers, ['self']),
    ...stack('decoder', architecture.decoderLayers, ['self', 'cross']),
  ];
}

function fault({ heads, headWidth, buckets, maxDistance }: T5Architecture): string | undefined {
  if (headWidth % 4 !== 0 || (heads * headWidth) % 8 !== 0)
    return `${heads} heads of width ${headWidth} cannot run: a head's width must be a multiple of 4, and all heads' together a multiple of 8.`;
  if (buckets < 4 || 2 * maxDistance <= buckets)
    return `${buckets} position buckets cannot span a distance of ${maxDistance}: there must be at least 4, and fewer than twice the distance.`;
}

export function t5Sizing(architecture: T5Architecture): Sizing {
  const { width, heads, headWidth, feedForward, encoderLayers, decoderLayers } = architecture;
  const attended = heads * headWidth;
  const attention = 2 * width + 4 * attended;
  const expanded = (architecture.activation === 'gated-gelu' ? 3 : 1) * feedForward;
  const layer = attention + 2 * width + expanded;
  return {
    fault: fault(architecture),
    shapes: shapes(architecture),
    cachedFloats: decoderLayers * 2 * attended,
    trainingFloats: {
      kept: encoderLayers * layer + decoderLayers * (layer + attention),
      working: 2 * expanded + 4 * attended + (8 + 2 * encoderLayers + 4 * decoderLayers) * width,
    },
  };
}
