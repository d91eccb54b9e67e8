/** Bundles, as the page exports and imports them. */
import { sum } from '../../base/collections';
import { fileFromBlob } from '../../formats/input-file';
import { importBundle, type ImportedBundle } from './import';
import { openBundle } from './open';
import { allRecords, studyRecords, writeBundle, type BundleLabel } from './write';
import type { Library } from '../library';
import type { RecordKey } from '../records';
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

async function* backupOf(
  library: Library,
  keys: RecordKey[],
  label: BundleLabel,
  report: Progress,
): AsyncGenerator<Uint8Array> {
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

/** `checkModel` throws if a model is damaged. Those that 0.1.0 stored have no checksum but their own. */
export function createBundleApi(library: Library, checkModel?: (id: string) => Promise<void>): BundleApi {
  async function checked(keys: RecordKey[]): Promise<RecordKey[]> {
    for (const { collection, id } of keys) if (collection === 'models') await checkModel?.(id);
    return keys;
  }
  const backup = async (label: BundleLabel, onProgress: Progress): Promise<AsyncGenerator<Uint8Array>> =>
    backupOf(library, await checked(await allRecords(library)), label, inPercents(onProgress));

  return {
    backUp: async (label, onProgress) => blobOf(await backup(label, onProgress)),

    async backUpTo(file, label, onProgress) {
      const writer = await file.createWritable();
      try {
        for await (const bytes of await backup(label, onProgress))
          await writer.write(bytes as Uint8Array<ArrayBuffer>);
      } catch (error) {
        await writer.abort().catch(() => undefined);
        throw error;
      }
      await writer.close();
    },

    async exportStudy(studyId) {
      const { name } = await library.get('studies', studyId);
      return blobOf(
        writeBundle(library, await checked(await studyRecords(library, studyId)), { kind: 'study', name }),
      );
    },

    async importBundle(file, onProgress) {
      const report = inPercents(onProgress);
      const bundle = await openBundle(fileFromBlob(file.name, file), (checked) => report(checked / 2));
      return importBundle(library, bundle, (stored) => report((1 + stored) / 2));
    },
  };
}
