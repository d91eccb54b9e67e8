import type { ReactElement } from 'react';
import { ChooseFiles, DropZone } from '../../files/DropZone';
import type { Drop, OnFiles } from '../../files/use-drop';

export function DropArea({ drop, onFiles }: { drop: Drop; onFiles: OnFiles }): ReactElement {
  return (
    <DropZone drop={drop} label="Import">
      <h2>Drop a corpus or a contrastive set here</h2>
      <p className="muted">
        Files, folders, .gz or .zip. You see what was understood before anything is stored.
      </p>
      <div className="row">
        <ChooseFiles variant="primary" onFiles={onFiles}>
          Choose files
        </ChooseFiles>
        <ChooseFiles folder onFiles={onFiles}>
          Choose a folder
        </ChooseFiles>
      </div>
      <p className="muted small">
        Line-aligned text, TSV, CSV, xlsx, JSONL, TMX, XLIFF, WMT and IWSLT test sets, DiaBLa, BConTrasT;
        ContraPro, DiscEvalMT, ContraCAT, MT-GenEval, CTXPRO, SCAT and Voita’s sets.
      </p>
    </DropZone>
  );
}
