/** Locks shared by every tab and worker of an origin. */
import { newId } from '../../base/hash';
import type { Storage } from '../storage';
import type { Database } from './database';

type Release = () => Promise<void>;

export interface Locks extends Pick<Storage, 'tryLock' | 'isLocked'> {
  /** Takes a lock that any number may hold at once. */
  share(name: string): Promise<Release>;
}

/** Web Locks exist only on secure origins. Elsewhere a lease stands in, which outlives its holder by this much. */
const LEASE_MILLISECONDS = 30_000;

export function createLocks(database: Database): Locks {
  const manager = (globalThis.navigator as Partial<Navigator> | undefined)?.locks;
  return manager ? webLocks(manager, database.name) : leaseLocks(database);
}

function webLocks(manager: LockManager, prefix: string): Locks {
  return {
    tryLock: async (name, work) =>
      manager.request(`${prefix}:${name}`, { ifAvailable: true }, async (lock) => {
        if (lock) await work();
        return lock !== null;
      }),
    share: (name) =>
      new Promise((taken, failed) => {
        const released: Promise<void> = manager.request(
          `${prefix}:${name}`,
          { mode: 'shared' },
          () => new Promise<void>((release) => taken(() => (release(), released))),
        );
        released.catch(failed);
      }),
    async isLocked(name) {
      const { held = [] } = await manager.query();
      return held.some((lock) => lock.name === `${prefix}:${name}`);
    },
  };
}

function leaseLocks(database: Database): Locks {
  const { leases } = database;
  const expiry = (): { expires: number } => ({ expires: Date.now() + LEASE_MILLISECONDS });

  /** The sharers of a lock each have a lease of their own, named `lock#holder`. */
  async function isLocked(name: string): Promise<boolean> {
    const found = await leases.where('name').startsWith(name).toArray();
    return found.some((lease) => lease.name.split('#')[0] === name && lease.expires > Date.now());
  }

  /** A lease that cannot be renewed or removed simply runs out. */
  function keep(name: string, holder: string): Release {
    const own = leases.where({ name }).and((lease) => lease.holder === holder);
    const renewal = setInterval(() => void own.modify(expiry()).catch(() => {}), LEASE_MILLISECONDS / 6);
    return async () => {
      clearInterval(renewal);
      await own.delete().catch(() => {});
    };
  }

  async function tryLock(name: string, work: () => Promise<void>): Promise<boolean> {
    const holder = newId();
    const won = await database.transaction('rw', leases, async () => {
      if (await isLocked(name)) return false;
      await leases.put({ name, holder, ...expiry() });
      return true;
    });
    if (!won) return false;
    const release = keep(name, holder);
    try {
      await work();
      return true;
    } finally {
      await release();
    }
  }

  async function share(lock: string): Promise<Release> {
    const holder = newId();
    const name = `${lock}#${holder}`;
    // A full disk refuses the lease, and that is when a backup most needs to be read.
    await leases.put({ name, holder, ...expiry() }).catch(() => {});
    return keep(name, holder);
  }

  return { tryLock, isLocked, share };
}
