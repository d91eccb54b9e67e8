import type { ReactElement, ReactNode } from 'react';
import type { ChosenFile } from '../../../library/import/files';
import { ChooseFiles, DropZone } from '../../files/DropZone';
import { useDrop, type OnFiles } from '../../files/use-drop';

/** Files from different folders may share a name. The later is numbered, before its extensions: "hyp (2).de". */
export function besideOthers(file: ChosenFile, others: readonly ChosenFile[]): ChosenFile {
  let { name } = file;
  for (let count = 2; others.some((other) => other.name === name); count++)
    name = file.name.replace(/(\.[^/]*)?$/, ` (${count})$&`);
  return { ...file, name };
}

interface Props {
  /** The button's text. */
  label: string;
  /** Once it has been used, it gives its room to the files. */
  isUsed: boolean;
  onFiles: OnFiles;
  children: ReactNode;
}

/** One of several places to drop files on a page. */
export function FileDrop({ label, isUsed, onFiles, children }: Props): ReactElement {
  return (
    <DropZone drop={useDrop(onFiles)} className={isUsed ? 'file-drop-used' : 'file-drop'}>
      <p className="muted small">{isUsed ? 'Drop more files here.' : children}</p>
      <ChooseFiles size="small" onFiles={onFiles}>
        {label}
      </ChooseFiles>
    </DropZone>
  );
}
