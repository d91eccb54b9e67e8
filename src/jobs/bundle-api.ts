/** Bundles, as the page exports and imports them. */
import type { Stream } from '../base/collections';
import { fileFromBlob } from '../formats/input-file';
import { importBundle, type ImportedBundle } from '../study/bundle/import';
import { openBundle } from '../study/bundle/open';
import { studyRecords, writeBundle, type BundleLabel } from '../study/bundle/write';
import type { Library } from '../study/library';
import type { RecordKey } from '../study/records';

export interface BundleApi {
  exportBundle(keys: RecordKey[], label: BundleLabel): Promise<Blob>;
  exportStudy(studyId: string): Promise<Blob>;
  importBundle(file: File, onProgress?: (fraction: number) => void): Promise<ImportedBundle>;
}

/** Each piece becomes a Blob at once, so that the browser may keep it on disk. */
export async function blobOf(pieces: Stream<Uint8Array>): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const piece of pieces) parts.push(new Blob([piece as Uint8Array<ArrayBuffer>]));
  return new Blob(parts, { type: 'application/octet-stream' });
}

export function createBundleApi(library: Library): BundleApi {
  return {
    exportBundle: (keys, label) => blobOf(writeBundle(library, keys, label)),

    async exportStudy(studyId) {
      const { name } = await library.get('studies', studyId);
      return blobOf(writeBundle(library, await studyRecords(library, studyId), { kind: 'study', name }));
    },

    async importBundle(file, onProgress) {
      let shown = 0;
      const report = (fraction: number): void => {
        if (fraction - shown >= 0.01) onProgress?.((shown = fraction));
      };
      const bundle = await openBundle(fileFromBlob(file.name, file), (checked) => report(checked / 2));
      return importBundle(library, bundle, (stored) => report((1 + stored) / 2));
    },
  };
}
