import type { ReactElement } from 'react';

/** A system's colour, before its name. */
export function Swatch({ colour }: { colour: string }): ReactElement {
  return <span className="swatch" style={{ background: colour }} aria-hidden />;
}
