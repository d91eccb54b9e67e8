import { useEffect, useState, type DependencyList } from 'react';
import { messageOf } from '../base/errors';

export interface Loaded<T> {
  /** The latest result, which stays while the next one loads. */
  value?: T;
  error?: string;
  loading: boolean;
}

/** Runs `load` whenever `dependencies` change. An answer that a later run has overtaken is dropped. */
export function useAsync<T>(
  load: (signal: AbortSignal) => Promise<T>,
  dependencies: DependencyList,
): Loaded<T> {
  const [state, setState] = useState<Loaded<T>>({ loading: true });
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    setState(({ value }) => ({ value, loading: true }));
    load(signal).then(
      (value) => signal.aborted || setState({ value, loading: false }),
      (error: unknown) => signal.aborted || setState({ error: messageOf(error), loading: false }),
    );
    return () => controller.abort();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the caller lists what `load` depends on
  }, dependencies);
  return state;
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
