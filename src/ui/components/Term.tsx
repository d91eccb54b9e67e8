import type { ReactElement, ReactNode } from 'react';
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';

/** A word that explains itself when pressed: `<Term meaning="…">perplexity</Term>`. */
export function Term({ meaning, children }: { meaning: ReactNode; children: ReactNode }): ReactElement {
  return (
    <DialogTrigger>
      <Button className="term">{children}</Button>
      <Popover className="popover" placement="bottom start" offset={6}>
        <Dialog className="term-meaning">{meaning}</Dialog>
      </Popover>
    </DialogTrigger>
  );
}
