import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { FileTrigger } from 'react-aria-components';
import { Button } from '../components/Button';
import { Notice } from '../components/Notice';
import { chosenFiles } from './dropped-files';
import type { Drop, OnFiles } from './use-drop';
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

type ChooseProps = ComponentProps<typeof Button> & { folder?: boolean; onFiles: OnFiles };

/** The button that stands in for a drop. */
export function ChooseFiles({ folder, onFiles, ...button }: ChooseProps): ReactElement {
  return (
    <FileTrigger
      allowsMultiple={!folder}
      acceptDirectory={folder}
      onSelect={(files) => files?.length && onFiles(chosenFiles(files))}
    >
      <Button {...button} />
    </FileTrigger>
  );
}
