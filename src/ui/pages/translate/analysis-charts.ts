/** An analysis as bar charts: true context beside the control. */
import { plural } from '../../../base/wording';
import {
  CONTEXT_KINDS,
  type Analysis,
  type ContextKind,
  type Sensitivity,
} from '../../../inspector/analysis';
import { formatNats, formatPercent } from '../../../metrics/report-format';
import type { BarChart, BarGroup } from '../../charts/bar-chart';
import { CONTEXT_COLOUR, systemColour } from '../../colours';

export type Measure = keyof Sensitivity;

const LOOKS = {
  true: { system: 'True context', colour: CONTEXT_COLOUR },
  random: { system: 'Random context', colour: systemColour(0) },
};

const SCALES = {
  accuracy: { name: 'Contrastive accuracy', unit: 'share', axis: 'items right', format: formatPercent },
  cxmi: { name: 'CXMI', unit: 'nats', axis: 'nats a sentence', format: formatNats },
} as const;

function groupOf(
  label: string,
  found: Record<ContextKind, Sensitivity>,
  measure: Measure,
  signature: string,
): BarGroup {
  return {
    label,
    detail: plural(found.true.cxmi.count, 'sentence'),
    chance: measure === 'accuracy' ? found.true.accuracy?.chance : undefined,
    bars: CONTEXT_KINDS.flatMap((kind) => {
      const figure = found[kind][measure];
      return figure
        ? { ...LOOKS[kind], figure: { ...figure, signature: `${signature}|context:${kind}` } }
        : [];
    }),
  };
}

export function sizeChart({ sizes, signature }: Analysis, measure: Measure): BarChart {
  const { name, ...scale } = SCALES[measure];
  const groups = sizes.map((trials, size) =>
    groupOf(
      size === 0 ? 'No context' : plural(size, 'sentence'),
      trials,
      measure,
      `${signature}|size:${size}`,
    ),
  );
  // With no context, the two kinds are one and the same.
  groups[0].bars = groups[0].bars.slice(1).map((bar) => ({ ...bar, system: 'Sentence alone' }));
  return {
    ...scale,
    title: `${name} by context size`,
    groups: groups.map((group) => ({ ...group, detail: '' })),
  };
}

export function distanceChart({ sizes, signature }: Analysis, measure: Measure, size: number): BarChart {
  const { name, ...scale } = SCALES[measure];
  const groups = sizes[size].true.byDistance.map((found, at) => {
    const label = found.distance === '0' ? 'Cue in the sentence' : `Cue ${found.distance} back`;
    const both = { true: found, random: sizes[size].random.byDistance[at] };
    return groupOf(label, both, measure, `${signature}|size:${size}`);
  });
  return { ...scale, title: `${name} by cue distance (size ${size})`, groups };
}
