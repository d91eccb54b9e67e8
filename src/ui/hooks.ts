import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { DependencyList } from 'react';
import { messageOf } from '../base/errors';

export interface Loaded<T> {
  /** The latest result, which stays while the next one loads. */
  value?: T;
  error?: string;
  loading: boolean;
}

/**
 * Runs `load` whenever `dependencies` change. An answer that a later run has overtaken is dropped. While `paused`,
 * it is stopped, and counts as loading.
 */
export function useAsync<T>(
  load: (signal: AbortSignal) => Promise<T>,
  dependencies: DependencyList,
  paused = false,
): Loaded<T> {
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the caller lists what `load` depends on
  const run = useMemo(() => ({ paused }), [...dependencies, paused]);
  const [ended, setEnded] = useState<{ run?: object; value?: T; error?: string }>({});
  useEffect(() => {
    if (run.paused) return;
    const controller = new AbortController();
    const { signal } = controller;
    load(signal).then(
      (value) => signal.aborted || setEnded({ run, value }),
      (error: unknown) => signal.aborted || setEnded({ run, error: messageOf(error) }),
    );
    return () => controller.abort();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `run` stands for them
  }, [run]);
  const loading = ended.run !== run;
  return { value: ended.value, error: loading ? undefined : ended.error, loading };
}

/** Whether `value` has changed within the last `milliseconds`. */
export function useJustChanged(value: string, milliseconds: number): boolean {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return value !== settled;
}

/** One function for the component's life, which calls the latest `handler`, so that a `memo` child can take it. */
export function useStable<Args extends unknown[]>(handler: (...args: Args) => void): (...args: Args) => void {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  return useCallback((...args) => latest.current(...args), []);
}

export interface Action<Args extends unknown[]> {
  run: (...args: Args) => void;
  pending: boolean;
  error?: string;
}

/** For a button that starts asynchronous work: whether it is under way, and why it last failed. */
export function useAction<Args extends unknown[]>(work: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ pending: boolean; error?: string }>({ pending: false });
  function run(...args: Args): void {
    setState({ pending: true });
    work(...args).then(
      () => setState({ pending: false }),
      (error: unknown) => setState({ pending: false, error: messageOf(error) }),
    );
  }
  return { run, ...state };
}
