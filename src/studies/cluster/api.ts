/** The export for a cluster, as the page asks the engine for it. */
import { breathe } from '../../base/breathe';
import { writeZip } from '../../formats/write-zip';
import type { Library } from '../../library/library';
import { blobOf } from '../../formats/blobs';
import { exportForCluster } from './export';
import type { ClusterZip, StudyRequest } from '../engine-api';

export async function zipForCluster(
  library: Library,
  request: StudyRequest,
  onProgress?: (fraction: number) => void,
  signal?: AbortSignal,
): Promise<ClusterZip> {
  let shown = 0;
  const { name, notes, files } = await exportForCluster(library, request, async (fraction) => {
    if (fraction - shown >= 0.01) onProgress?.((shown = fraction));
    await breathe();
    signal?.throwIfAborted();
  });
  return { name, notes, zip: await blobOf(writeZip(files)) };
}
