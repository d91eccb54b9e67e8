import { useLayoutEffect, useState, type DragEvent as ReactDragEvent, type DOMAttributes } from 'react';
import type { ChosenFile } from '../../library/import/files';
import { useAction, useStable } from '../hooks';
import { droppedFiles } from './dropped-files';

export type OnFiles = (files: ChosenFile[]) => void;

export interface Drop {
  isOver: boolean;
  error?: string;
  /** For an element that takes only what is dropped on it. */
  handlers?: Pick<DOMAttributes<HTMLElement>, 'onDragOver' | 'onDragLeave' | 'onDrop'>;
}

const EVENTS = ['dragover', 'dragleave', 'drop'] as const;

/** Otherwise a file that is dropped where nothing takes it would replace the app in its tab. */
export function ignoreStrayDrops(): void {
  for (const type of EVENTS)
    addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}

/** With `wholePage`, it takes every drop that no element does. */
export function useDrop(onFiles: OnFiles, { wholePage = false } = {}): Drop {
  const [isOver, setOver] = useState(false);
  const { run, error } = useAction((transfer: DataTransfer) => droppedFiles(transfer).then(onFiles));
  const handle = useStable((event: DragEvent | ReactDragEvent) => {
    const { type, dataTransfer } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    setOver(type === 'dragover');
    if (type === 'drop') run(dataTransfer);
  });
  useLayoutEffect(() => {
    if (!wholePage) return;
    for (const type of EVENTS) addEventListener(type, handle);
    return () => EVENTS.forEach((type) => removeEventListener(type, handle));
  }, [wholePage, handle]);
  const handlers = wholePage ? undefined : { onDragOver: handle, onDragLeave: handle, onDrop: handle };
  return { isOver, error, handlers };
}
