/** Locks shared by every tab and worker of an origin. */
import { newId } from '../../base/hash';
import type { Storage } from '../storage';
import type { Database } from './database';

export type Locks = Pick<Storage, 'tryLock' | 'isLocked'>;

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
    async isLocked(name) {
      const { held = [] } = await manager.query();
      return held.some((lock) => lock.name === `${prefix}:${name}`);
    },
  };
}

function leaseLocks(database: Database): Locks {
  const { leases } = database;
  const isLocked = async (name: string): Promise<boolean> =>
    ((await leases.get(name))?.expires ?? 0) > Date.now();

  async function tryLock(name: string, work: () => Promise<void>): Promise<boolean> {
    const holder = newId();
    const expiry = (): { expires: number } => ({ expires: Date.now() + LEASE_MILLISECONDS });
    const won = await database.transaction('rw', leases, async () => {
      if (await isLocked(name)) return false;
      await leases.put({ name, holder, ...expiry() });
      return true;
    });
    if (!won) return false;
    const own = leases.where({ name }).and((lease) => lease.holder === holder);
    // A lease that cannot be renewed or removed simply runs out.
    const renewal = setInterval(() => void own.modify(expiry()).catch(() => {}), LEASE_MILLISECONDS / 6);
    try {
      await work();
      return true;
    } finally {
      clearInterval(renewal);
      await own.delete().catch(() => {});
    }
  }

  return { tryLock, isLocked };
}
