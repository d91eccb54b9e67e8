import { useEffect, useRef, useState } from 'react';
import type { Watch } from '../library/corpus-tools/common';
import { useAction } from './hooks';

export interface Job {
  run: () => void;
  cancel: () => void;
  pending: boolean;
  error?: string;
  fraction?: number;
  secondsLeft?: number;
}

/** From the time of `performance.now()` at which the work started. Not finite until some of it is done. */
export const secondsLeftOf = (started: number, fraction: number): number =>
  ((performance.now() - started) / 1000) * (1 / fraction - 1);

/** Long work behind a button. Leaving the page cancels it. */
export function useJob<T>(work: (...watch: Watch) => Promise<T>, onDone?: (result: T) => unknown): Job {
  const [progress, setProgress] = useState<Pick<Job, 'fraction' | 'secondsLeft'>>({});
  const controller = useRef<AbortController>(null);
  useEffect(() => () => controller.current?.abort(), []);

  const action = useAction(async () => {
    const { signal } = (controller.current = new AbortController());
    const started = performance.now();
    const report = (fraction: number): void =>
      setProgress({ fraction, secondsLeft: secondsLeftOf(started, fraction) });
    setProgress({});
    try {
      const result = await work(report, signal);
      if (!signal.aborted) await onDone?.(result);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  });
  return { ...action, ...progress, run: () => action.run(), cancel: () => controller.current?.abort() };
}
