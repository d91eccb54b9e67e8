/** Every stored record, kept fresh: any write by any tab or worker refreshes it. */
import { create } from 'zustand';
import { messageOf } from '../../base/errors';
import type { LibraryListing } from '../../library/api';
import { LIBRARY_CHANNEL } from '../../library/changes';
import { data } from '../workers/data';

interface LibraryState extends LibraryListing {
  loaded: boolean;
  error?: string;
}

export const useLibrary = create<LibraryState>(() => ({
  loaded: false,
  corpora: [],
  sets: [],
  models: [],
  evaluations: [],
  studies: [],
  ratings: [],
}));

/** Keeps the old object where nothing changed, so that effects which depend on a record do not run again. */
function reuse<T>(old: T | undefined, fresh: T): T {
  return old !== undefined && JSON.stringify(old) === JSON.stringify(fresh) ? old : fresh;
}

function reuseList<T extends { id: string }>(old: T[], fresh: T[]): T[] {
  const known = new Map(old.map((record) => [record.id, record]));
  const list = fresh.map((record) => reuse(known.get(record.id), record));
  return list.length === old.length && list.every((record, i) => record === old[i]) ? old : list;
}

async function load(): Promise<void> {
  try {
    const fresh = await data.listLibrary();
    useLibrary.setState((old) => ({
      loaded: true,
      error: undefined,
      corpora: reuseList(old.corpora, fresh.corpora),
      sets: reuseList(old.sets, fresh.sets),
      models: reuseList(old.models, fresh.models),
      evaluations: reuseList(old.evaluations, fresh.evaluations),
      studies: reuseList(old.studies, fresh.studies),
      ratings: reuseList(old.ratings, fresh.ratings),
    }));
  } catch (error) {
    useLibrary.setState({ loaded: true, error: messageOf(error) });
  }
}

let latest = Promise.resolve();
let waiting = false;

/** Await this before going to the page of a record just stored. A burst of calls shares one load. */
export function refreshLibrary(): Promise<void> {
  if (!waiting) {
    waiting = true;
    latest = latest.then(() => {
      waiting = false;
      return load();
    });
  }
  return latest;
}

export function watchLibrary(): void {
  new BroadcastChannel(LIBRARY_CHANNEL).onmessage = () => void refreshLibrary();
  void refreshLibrary();
}
