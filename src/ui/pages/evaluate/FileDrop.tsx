import { useState, type DragEvent, type ReactElement, type ReactNode } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { ChosenFile } from '../../../jobs/import/files';
import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import { useAction } from '../../hooks';
import { chosenFiles, droppedFiles } from '../data/dropped-files';

interface Props {
  /** The button's text. */
  label: string;
  /** Once it has been used, it gives its room to the files. */
  isUsed: boolean;
  onFiles: (files: ChosenFile[]) => void;
  children: ReactNode;
}

/** One of several places to drop files on a page. */
export function FileDrop({ label, isUsed, onFiles, children }: Props): ReactElement {
  const [isOver, setOver] = useState(false);
  const take = useAction((transfer: DataTransfer) => droppedFiles(transfer).then(onFiles));
  const handle = (event: DragEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') take.run(event.dataTransfer);
  };
  return (
    <div
      className="file-drop"
      data-used={isUsed || undefined}
      data-over={isOver || undefined}
      onDragOver={handle}
      onDragLeave={handle}
      onDrop={handle}
    >
      <p className="muted small">{isUsed ? 'Drop more files here.' : children}</p>
      <FileTrigger allowsMultiple onSelect={(files) => files?.length && onFiles(chosenFiles(files))}>
        <Button size="small">{label}</Button>
      </FileTrigger>
      {take.error && <Notice tone="error">{take.error}</Notice>}
    </div>
  );
}
