import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { FileTrigger } from 'react-aria-components';
import { Button } from '../components/Button';
import { Notice } from '../components/Notice';
import { chosenFiles } from './dropped-files';
import type { Drop, OnFiles } from './use-drop';
import { useTextFiles } from './use-text-files';
import './files.css';

interface ZoneProps {
  drop: Drop;
  /** Makes it a landmark. */
  label?: string;
  className?: string;
  children: ReactNode;
}

export function DropZone({ drop, label, className = '', children }: ZoneProps): ReactElement {
  return (
    <section
      className={`drop-zone ${className}`}
      aria-label={label}
      data-over={drop.isOver || undefined}
      {...drop.handlers}
    >
      {children}
      {drop.error && <Notice tone="error">{drop.error}</Notice>}
    </section>
  );
}

type ChooseProps = ComponentProps<typeof Button> & { folder?: boolean; isBinary?: boolean; onFiles: OnFiles };

/** The button that stands in for a drop. */
export function ChooseFiles({ folder, isBinary, onFiles, ...button }: ChooseProps): ReactElement {
  const take = useTextFiles(onFiles, isBinary);
  return (
    <FileTrigger
      allowsMultiple={!folder}
      acceptDirectory={folder}
      onSelect={(files) => files?.length && take(chosenFiles(files))}
    >
      <Button {...button} />
    </FileTrigger>
  );
}
