/** Unsaved alignments and sets. They outlive their page, and the browser asks before it discards corrections. */
import { create } from 'zustand';

interface Draft {
  value: unknown;
  /** Its earlier states, oldest first. They share all that did not change. */
  before: unknown[];
}

const useDrafts = create<Record<string, Draft | undefined>>(() => ({}));

addEventListener('beforeunload', (event) => {
  if (Object.values(useDrafts.getState()).some((draft) => draft?.before.length)) event.preventDefault();
});

export interface Editing<T> {
  value: T;
  changes: number;
  change: (value: T) => void;
  undo: () => void;
  discard: () => void;
}

export function useDraft<T>(key: string): [editing: Editing<T> | undefined, start: (value: T) => void] {
  const draft = useDrafts((drafts) => drafts[key]);
  const set = (next?: Draft): void => useDrafts.setState({ [key]: next });
  const editing = draft && {
    value: draft.value as T,
    changes: draft.before.length,
    change: (value: T) => set({ value, before: [...draft.before, draft.value] }),
    undo: () => set({ value: draft.before.at(-1) ?? draft.value, before: draft.before.slice(0, -1) }),
    discard: () => set(undefined),
  };
  return [editing, (value) => set({ value, before: [] })];
}
