/** The IndexedDB schema, and what its failures mean to the user. */
import { Dexie, type Table } from 'dexie';
import { InputError } from '../base/errors';
import type { Manifest } from '../study/manifest';

export interface Lease {
  name: string;
  holder: string;
  /** Milliseconds since 1970. */
  expires: number;
}

export class Database extends Dexie {
  declare records: Table<Manifest & { collection: string }, [string, string]>;
  declare chunks: Table<{ key: string; index: number; data: Blob }, [string, number]>;
  declare leases: Table<Lease, string>;
  private outdated = false;

  constructor(name: string) {
    super(name, { chromeTransactionDurability: 'strict' });
    this.version(1).stores({
      records: '[collection+id], collection',
      chunks: '[key+index], key',
      leases: 'name',
    });
    // Left alone, Dexie would reopen and let this older code write to a newer database.
    this.on('versionchange', () => {
      this.outdated = true;
      this.close({ disableAutoOpen: true });
      return false;
    });
  }

  /** Runs `operation`, turning the failures that a user can act on into `InputError`s. */
  async explained<T>(operation: () => Promise<T>): Promise<T> {
    try {
      return await operation();
    } catch (error) {
      // A full disk arrives as an AbortError, with the true cause inside.
      const { name, inner } = error as { name?: string; inner?: { name?: string } };
      const is = (...names: string[]): boolean => names.some((n) => n === name || n === inner?.name);
      if (is('QuotaExceededError'))
        throw new InputError(
          'The browser has no more room for Segue. What was stored before is intact. ' +
            'Delete something on the Device and storage page, or free disk space, and try again.',
        );
      if ((this.outdated && is('DatabaseClosedError')) || is('VersionError'))
        throw new InputError('Another tab upgraded or cleared the storage of Segue. Reload this page.');
      // Chromium reports blocked site data as an UnknownError from opening the database.
      if (this.hasFailed() || is('MissingAPIError', 'OpenFailedError', 'SecurityError'))
        throw new InputError(
          'The browser does not let Segue store anything. Allow site data for this address, then reload.',
        );
      throw error;
    }
  }
}
