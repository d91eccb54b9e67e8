import { useLayoutEffect, useState, type ReactElement } from 'react';
import { FileTrigger } from 'react-aria-components';
import { messageOf } from '../../../base/errors';
import type { ChosenFile } from '../../../jobs/import/files';
import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import { chosenFiles, droppedFiles } from './dropped-files';

/** Takes a drop anywhere on the page: a file that missed a target would replace the app in its tab. */
export function usePageDrop(onFiles: (files: ChosenFile[]) => void): { isOver: boolean; error?: string } {
  const [isOver, setOver] = useState(false);
  const [error, setError] = useState<string>();
  useLayoutEffect(() => {
    const controller = new AbortController();
    const listen = (
      type: 'dragover' | 'dragleave' | 'drop',
      handle: (transfer: DataTransfer) => void,
    ): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          setOver(type === 'dragover');
          handle(event.dataTransfer);
        },
        { signal: controller.signal },
      );
    listen('dragover', () => setError(undefined));
    listen('dragleave', () => {});
    listen(
      'drop',
      (transfer) => void droppedFiles(transfer).then(onFiles, (cause) => setError(messageOf(cause))),
    );
    return () => controller.abort();
  }, [onFiles]);
  return { isOver, error };
}

interface Props extends ReturnType<typeof usePageDrop> {
  onFiles: (files: ChosenFile[]) => void;
}

export function DropArea({ isOver, error, onFiles }: Props): ReactElement {
  const onSelect = (files: FileList | null): void => {
    if (files?.length) onFiles(chosenFiles(files));
  };
  return (
    <section className="drop-area" data-over={isOver || undefined} aria-label="Import">
      <h2>Drop a corpus or a contrastive set here</h2>
      <p className="muted">
        Files, folders, .gz or .zip. You see what was understood before anything is stored.
      </p>
      <div className="row">
        <FileTrigger allowsMultiple onSelect={onSelect}>
          <Button variant="primary">Choose files</Button>
        </FileTrigger>
        <FileTrigger acceptDirectory onSelect={onSelect}>
          <Button>Choose a folder</Button>
        </FileTrigger>
      </div>
      <p className="muted small">
        Line-aligned text, TSV, CSV, xlsx, JSONL, TMX, XLIFF, WMT and IWSLT test sets, DiaBLa, BConTrasT;
        ContraPro, DiscEvalMT, ContraCAT, MT-GenEval, CTXPRO, SCAT and Voita’s sets.
      </p>
      {error && <Notice tone="error">{error}</Notice>}
    </section>
  );
}
