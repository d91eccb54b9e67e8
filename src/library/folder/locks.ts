/**
 * Locks between processes that die with their holder. A contender leaves a file that names the lock and its
 * process, then looks for a rival's; the file of a dead process counts for nothing.
 */
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fingerprintOf, newId } from '../../base/hash';

/** Tells our claims from those of a dead process that had our id, as is usual in containers. */
const ownClaims = new Set<string>();

/** After a restart, any process may have the id of one that a power cut ended. */
function isFromThisBoot(path: string): boolean {
  const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
  return written > Date.now() - 1_000 * uptime();
}

function isAlive(folder: string, claim: string): boolean {
  const pid = Number(claim.split('.')[1]);
  if (pid === process.pid) return ownClaims.has(claim);
  if (!isFromThisBoot(join(folder, claim))) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export class FolderLocks {
  constructor(private readonly folder: string) {}

  isLocked(name: string): boolean {
    return this.liveClaims(name).length > 0;
  }

  async tryLock(name: string, work: () => Promise<void>): Promise<boolean> {
    if (this.isLocked(name)) return false;
    const claim = `${fingerprintOf(name)}.${process.pid}.${newId()}`;
    writeFileSync(join(this.folder, claim), '');
    ownClaims.add(claim);
    try {
      if (this.liveClaims(name).length > 1) return false;
      await work();
      return true;
    } finally {
      ownClaims.delete(claim);
      rmSync(join(this.folder, claim), { force: true });
    }
  }

  /** Waits its turn. For locks that are held briefly. */
  async lock(name: string, work: () => Promise<void>): Promise<void> {
    while (!(await this.tryLock(name, work))) await sleep(2 + 10 * Math.random());
  }

  private liveClaims(name: string): string[] {
    mkdirSync(this.folder, { recursive: true });
    const prefix = `${fingerprintOf(name)}.`;
    return readdirSync(this.folder).filter(
      (claim) => claim.startsWith(prefix) && isAlive(this.folder, claim),
    );
  }
}
