import type { DataApi } from '../../../workers/data.worker';
import { WorkerClient } from './client';

/** The data worker's API: `await data.listLibrary()`. */
export const data = new WorkerClient<DataApi>(
  () => new Worker(new URL('../../../workers/data.worker.ts', import.meta.url), { type: 'module' }),
  sweep,
).api;

/** Clears away what a dead worker had half written. If that fails, the next visit does it. */
export function sweep(): void {
  data.sweep().catch(() => undefined);
}
