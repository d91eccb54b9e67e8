/** What the charts over training steps share: a line for each model. */
import type { ReactElement, ReactNode } from 'react';
import type { Caption } from '../../charts/picture-files';
import type { Learner } from './learners';

const DASHES = ['5 3', undefined, '1.5 3', '8 3 1.5 3'];

/** Each model's line has its own dashes, so that colour is not needed to tell them apart. */
export const dashesOf = (index: number): string | undefined => DASHES[index % DASHES.length];

/** Where the axis ends: as far as any model has trained, or is going to. */
export const lastStepOf = (learners: Learner[]): number =>
  Math.max(
    10,
    ...learners.map(({ record, state }) =>
      state?.stopped ? state.step : (record?.training?.steps ?? state?.step ?? 0),
    ),
  );

/** The legend of an exported chart. */
export const legendOf = (learners: Learner[]): Caption['legend'] =>
  learners.map(({ name, colour }, index) => ({ name, colour, dashes: dashesOf(index) }));

export function Legend({
  colour,
  index,
  children,
}: {
  colour: string;
  index: number;
  children: ReactNode;
}): ReactElement {
  return (
    <span className="legend small">
      <svg width="22" height="4" aria-hidden>
        <path d="M0 2H22" stroke={colour} strokeWidth="2.5" strokeDasharray={dashesOf(index)} />
      </svg>
      {children}
    </span>
  );
}
