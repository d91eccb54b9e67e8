/** The import under way. It belongs to the app, so a download goes on while the user looks at other pages. */
import { create } from 'zustand';
import { messageOf } from '../../base/errors';
import type { DownloadProgress, HubRequest } from '../../models/hub/hub';
import type { ChosenFile } from '../../library/import/files';
import type { ImportedModels } from '../../models/open-model';
import { refreshLibrary } from './library';
import { data } from '../workers/data';

interface Importing {
  busy?: 'download' | 'files';
  /** What is being fetched, or was last. */
  hubName?: string;
  progress?: DownloadProgress;
  cancel?: () => void;
  result?: ImportedModels;
  error?: string;
  cancelled?: boolean;
}

export const useImporting = create<Importing>(() => ({}));

async function run(
  state: Importing,
  work: () => Promise<ImportedModels>,
  signal?: AbortSignal,
): Promise<void> {
  if (useImporting.getState().busy) return;
  useImporting.setState(state, true);
  const ending = await work().then(
    (result) => ({ result }),
    (error: unknown) => (signal?.aborted ? { cancelled: true } : { error: messageOf(error) }),
  );
  await refreshLibrary();
  useImporting.setState({ ...ending, hubName: state.hubName }, true);
}

export function downloadModel(request: HubRequest): void {
  const controller = new AbortController();
  const report = (progress: DownloadProgress): void => useImporting.setState({ progress });
  void run(
    { busy: 'download', hubName: request.name.trim(), cancel: () => controller.abort() },
    () => data.downloadModel(request, report, controller.signal),
    controller.signal,
  );
}

export function importFiles(files: ChosenFile[]): void {
  if (files.length > 0) void run({ busy: 'files' }, () => data.importModels(files));
}
