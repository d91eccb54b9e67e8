/** What the benchmark has measured in this browser. Time estimates follow from it. */
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import {
  benchmarkRowSchema,
  measuredOn,
  mergeRows,
  type BenchmarkProgress,
  type BenchmarkRequest,
  type BenchmarkRow,
} from '../../models/benchmark/results';
import { engine } from '../workers/engine';
import { useDevice } from './device';

const useSpeeds = create<{ rows: BenchmarkRow[] }>()(
  persist((): { rows: BenchmarkRow[] } => ({ rows: [] }), {
    name: 'segue-speeds',
    version: 1,
    merge: (stored) => ({
      rows: benchmarkRowSchema.array().safeParse((stored as { rows?: unknown } | undefined)?.rows).data ?? [],
    }),
  }),
);

/** The measurements of the device that is open now. */
export function useDeviceSpeeds(): BenchmarkRow[] {
  const info = useDevice((device) => device.info);
  return useSpeeds(({ rows }) => rows).filter((row) => info && measuredOn(row, info));
}

/** Each result is kept as it comes, so stopping early loses none. */
export async function measureSpeeds(
  request: BenchmarkRequest,
  onProgress?: (progress: BenchmarkProgress) => void,
  signal?: AbortSignal,
): Promise<void> {
  const keep = (fresh: BenchmarkRow[]): void => {
    useSpeeds.setState(({ rows }) => ({ rows: mergeRows(rows, fresh) }));
  };
  const report = (progress: BenchmarkProgress): void => {
    keep(progress.rows);
    onProgress?.(progress);
  };
  keep(await engine.benchmark(request, report, signal));
}
