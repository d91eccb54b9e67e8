/** A backup is a bundle of the whole library, with the saved scenes and the lab's notebook in its card. */
import { z } from 'zod';
import type { ImportedRecord } from '../../../library/bundle/import';
import { BUNDLE_EXTENSION } from '../../../library/bundle/format';
import { notebookSchema, type Notebook } from '../../../studies/lab/notebook';
import { slidesSchema } from '../../../inspector/slides';
import { download } from '../../download';
import { useLab, writeDown } from '../../stores/lab';
import { refreshLibrary } from '../../stores/library';
import { changeSlides, useSlides } from '../../stores/slides';
import { data } from '../../workers/data';

const detailsSchema = z.object({ slides: slidesSchema, notebook: notebookSchema });

type SavePicker = (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
type Progress = (fraction: number) => void;

export async function backUp(onProgress: Progress): Promise<void> {
  const name = `segue-backup-${new Date().toISOString().slice(0, 10)}.${BUNDLE_EXTENSION}`;
  const details = { slides: useSlides.getState().slides, notebook: useLab.getState().notebook };
  const label = { kind: 'backup', name, details };
  // Only Chromium can write straight to a file. Elsewhere the browser holds a copy until it is downloaded.
  const { showSaveFilePicker } = globalThis as { showSaveFilePicker?: SavePicker };
  if (!showSaveFilePicker) return download(name, await data.backUp(label, onProgress));
  const file = await showSaveFilePicker({ suggestedName: name }).catch((error: unknown) => {
    if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
  });
  if (file) await data.backUpTo(file, label, onProgress);
}

/** What is written here wins, and the backup fills the gaps. */
function mergeNotebooks(here: Notebook, saved: Notebook): Notebook {
  return {
    ...saved,
    ...here,
    student: here.student || saved.student,
    predictions: { ...saved.predictions, ...here.predictions },
    answers: { ...saved.answers, ...here.answers },
    items: here.items.length > 0 ? here.items : saved.items,
  };
}

/** Adds to what is here, and deletes nothing. */
export async function restore(file: File, onProgress: Progress): Promise<ImportedRecord[]> {
  const { card, records } = await data.importBundle(file, onProgress);
  const details = detailsSchema.safeParse(card.details).data;
  if (details) {
    changeSlides((here) => {
      const known = new Set(slidesSchema.parse(here).map((slide) => JSON.stringify(slide)));
      return [...here, ...details.slides.filter((slide) => !known.has(JSON.stringify(slide)))];
    });
    writeDown(mergeNotebooks(useLab.getState().notebook, details.notebook));
  }
  await refreshLibrary();
  return records;
}
