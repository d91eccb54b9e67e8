import type { ReactElement, ReactNode } from 'react';

const DASHES = ['5 3', undefined, '1.5 3', '8 3 1.5 3'];

/** Each model's line has its own dashes, so that colour is not needed to tell them apart. */
export const dashesOf = (index: number): string | undefined => DASHES[index % DASHES.length];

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
