import { useLayoutEffect, useState, type DragEvent as ReactDragEvent, type DOMAttributes } from 'react';
import { useAction, useStable } from '../hooks';
import { droppedFiles } from './dropped-files';
import { useTextFiles, type OnFiles } from './use-text-files';

export type { OnFiles };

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

/** With `wholePage`, it takes every drop that no element does. With `isBinary`, no encoding is asked for. */
export function useDrop(onFiles: OnFiles, { wholePage = false, isBinary = false } = {}): Drop {
  const [isOver, setOver] = useState(false);
  const take = useTextFiles(onFiles, isBinary);
  const { run, error } = useAction((transfer: DataTransfer) => droppedFiles(transfer).then(take));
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
