/** Handing in the guided lab, and reading what was handed in. */
import { fileError, InputError } from '../../base/errors';
import { fingerprintOf } from '../../base/hash';
import { fileFromBlob } from '../../formats/input-file';
import { openBundle } from '../../library/bundle/open';
import { studyRecords, writeBundle } from '../../library/bundle/write';
import type { Library } from '../../library/library';
import { asContrastiveItem, HAND_IN_KIND, notebookSchema } from './notebook';
import type { HandIn, Notebook } from './notebook';
import { buildReport } from '../../evaluation/report/build';
import { saveSet } from '../../library/stored/data';
import { blobOf } from '../../formats/blobs';

export interface LabApi {
  /** The lab's study, the student's items as a contrastive set, and the notebook. */
  exportHandIn(notebook: Notebook): Promise<Blob>;
  /** Stores nothing. */
  readHandIn(file: File): Promise<HandIn>;
}

async function storeItems(library: Library, { student, items }: Notebook): Promise<string> {
  const set = {
    name: `Lab items by ${student}`,
    family: 'segue' as const,
    items: items.map(asContrastiveItem),
  };
  const card = {
    languages: { source: 'en', target: 'de' },
    synthetic: false,
    history: ['Written in the lab.'],
  };
  return (await saveSet(library, { ...card, id: fingerprintOf(set) }, set)).id;
}

export function createLabApi(library: Library): LabApi {
  return {
    async exportHandIn(notebook) {
      if (notebook.student.trim() === '') throw new InputError('Write your name first.');
      const study = await library.find('studies', notebook.studyId ?? 'none');
      if (study?.status !== 'finished') throw new InputError('Train your two models first.');
      const keys = await studyRecords(library, study.id);
      if (notebook.items.length > 0)
        keys.push({ collection: 'sets', id: await storeItems(library, notebook) });
      const label = { kind: HAND_IN_KIND, name: `Lab by ${notebook.student}`, details: notebook };
      return blobOf(writeBundle(library, keys, label));
    },

    async readHandIn(file) {
      const { card, library: contents } = await openBundle(fileFromBlob(file.name, file));
      const notebook = card.kind === HAND_IN_KIND ? notebookSchema.safeParse(card.details).data : undefined;
      if (!notebook?.studyId)
        throw fileError(file.name, undefined, 'this bundle was not handed in from the lab.');
      const { runs } = await contents.get('studies', notebook.studyId);
      return {
        notebook,
        createdAt: card.createdAt,
        report: await buildReport(contents, runs[0].evaluationId),
      };
    },
  };
}
