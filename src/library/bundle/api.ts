/** Bundles, as the page exports and imports them. */
import { sum } from '../../base/collections';
import { fileFromBlob } from '../../formats/input-file';
import { importBundle, type ImportedBundle } from './import';
import { openBundle } from './open';
import { allRecords, studyRecords, writeBundle, type BundleLabel } from './write';
import type { Library } from '../library';
import { blobOf } from '../../formats/blobs';

type Progress = (fraction: number) => void;

export interface BundleApi {
  exportStudy(studyId: string): Promise<Blob>;
  /** A bundle of the whole library. */
  backUp(label: BundleLabel, onProgress: Progress): Promise<Blob>;
  /** The same, streamed into a file, which keeps its old content if the backup fails. */
  backUpTo(file: FileSystemFileHandle, label: BundleLabel, onProgress: Progress): Promise<void>;
  importBundle(file: File, onProgress?: Progress): Promise<ImportedBundle>;
}

function inPercents(onProgress?: Progress): Progress {
  let shown = 0;
  return (fraction) => {
    if (fraction - shown >= 0.01) onProgress?.((shown = Math.min(1, fraction)));
  };
}

async function* backupOf(library: Library, label: BundleLabel, report: Progress): AsyncGenerator<Uint8Array> {
  const keys = await allRecords(library);
  const records = await Promise.all(keys.map(({ collection, id }) => library.storage.read(collection, id)));
  const total = sum(
    records.flatMap((record) => Object.values(record?.blobs ?? {}).map(({ bytes }) => bytes)),
  );
  let done = 0;
  for await (const bytes of writeBundle(library, keys, label)) {
    yield bytes;
    report((done += bytes.length) / total);
  }
}

export function createBundleApi(library: Library): BundleApi {
  return {
    backUp: (label, onProgress) => blobOf(backupOf(library, label, inPercents(onProgress))),

    async backUpTo(file, label, onProgress) {
      const writer = await file.createWritable();
      try {
        for await (const bytes of backupOf(library, label, inPercents(onProgress)))
          await writer.write(bytes as Uint8Array<ArrayBuffer>);
      } catch (error) {
        await writer.abort().catch(() => undefined);
        throw error;
      }
      await writer.close();
    },

    async exportStudy(studyId) {
      const { name } = await library.get('studies', studyId);
      return blobOf(writeBundle(library, await studyRecords(library, studyId), { kind: 'study', name }));
    },

    async importBundle(file, onProgress) {
      const report = inPercents(onProgress);
      const bundle = await openBundle(fileFromBlob(file.name, file), (checked) => report(checked / 2));
      return importBundle(library, bundle, (stored) => report((1 + stored) / 2));
    },
  };
}
