/** The files of a drop or a file chooser, named by their paths within any folder. */
import { compareNames } from '../../formats/input-file';
import type { ChosenFile } from '../../library/import/files';

function tidy(files: ChosenFile[]): ChosenFile[] {
  return files.filter(({ name }) => !/(^|\/)\./.test(name)).sort((a, b) => compareNames(a.name, b.name));
}

export function chosenFiles(files: Iterable<File>): ChosenFile[] {
  return tidy([...files].map((file) => ({ name: file.webkitRelativePath || file.name, blob: file })));
}

async function filesIn(entry: FileSystemEntry): Promise<ChosenFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ name: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: ChosenFile[][] = [];
  // A folder is listed a hundred entries at a time, until a listing is empty.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.filter(({ name }) => !name.startsWith('.')).map(filesIn))));
  }
}

/** Call it during the drop event: the browser withdraws the items afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<ChosenFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0
    ? tidy((await Promise.all(entries.map(filesIn))).flat())
    : chosenFiles(transfer.files);
}
