import { beforeEach, describe, expect, test } from 'vitest';
import { collect } from '../src/base/collections';
import { InputError } from '../src/base/errors';
import type { Storage } from '../src/library/storage';

const chunks = (...lists: number[][]) => lists.map((list) => Uint8Array.from(list));

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

type Tamper = (change: (bytes: Uint8Array) => void) => Promise<void>;

/**
 * What every `Storage` must do. `create` gives two handles on one empty store, like two tabs, and a way to
 * change the bytes of its only blob behind their backs.
 */
export function storageContract(create: () => [Storage, Storage, Tamper]): void {
  describe('the storage contract', () => {
    let storage: Storage, other: Storage, tamper: Tamper;
    beforeEach(() => void ([storage, other, tamper] = create()));
    const read = async (blob: string, first?: number) =>
      (await collect(other.readChunks('c', 'a', blob, first))).map((chunk) => [...chunk]);

    test('keeps records by collection and id, as JSON', async () => {
      await storage.write('c', 'a', () => ({ text: 'größer', absent: undefined }));
      await storage.write('c', '../b', () => 2);
      await storage.write('d', 'a', () => 3);
      expect(await other.read('c', 'a')).toStrictEqual({ id: 'a', value: { text: 'größer' }, blobs: {} });
      expect((await other.list('c')).map(({ id }) => id).sort()).toEqual(['../b', 'a']);
      expect(await other.read('c', 'b')).toBeUndefined();
      expect(await other.list('e')).toEqual([]);
    });

    test('keeps chunk boundaries, and reads from any chunk', async () => {
      const many = Array.from({ length: 12 }, (_, i) => [i]);
      await storage.write('c', 'a', () => 0, { x: chunks([1, 2], [], [3]), none: [], many: chunks(...many) });
      expect(await read('x')).toEqual([[1, 2], [], [3]]);
      expect(await read('x', 2)).toEqual([[3]]);
      expect(await read('none')).toEqual([]);
      expect(await read('many')).toEqual(many);
      expect((await other.read('c', 'a'))?.blobs.x).toEqual({ chunks: 3, bytes: 3 });
      await expect(read('constructor')).rejects.toThrow(InputError);
    });

    test('stores just the viewed bytes, also of shared memory that is then reused', async () => {
      const memory = new Uint8Array(new SharedArrayBuffer(8));
      function* views() {
        yield memory.fill(1).subarray(2, 4);
        yield memory.fill(2).subarray(2, 3);
      }
      await storage.write('c', 'a', () => 0, { x: views() });
      expect(await read('x')).toEqual([[1, 1], [2]]);
    });

    test('asks for the value once the blobs are written', async () => {
      let written = 0;
      function* counted() {
        for (; written < 2; written++) yield Uint8Array.of(0);
      }
      await storage.write('c', 'a', () => written, { x: counted() });
      expect((await other.read('c', 'a'))?.value).toBe(2);
    });

    test('gives each of several writers the value that it replaces', async () => {
      const increment = (stored: unknown) => Number(stored ?? 0) + 1;
      await Promise.all([storage, other, storage, other].map((one) => one.write('c', 'a', increment)));
      expect((await other.read('c', 'a'))?.value).toBe(4);
    });

    test('replaces, removes and keeps blobs by name, leaving no orphans', async () => {
      await storage.write('c', 'a', () => 1, { x: chunks([1]), y: chunks([2]), z: chunks([3]) });
      await storage.write('c', 'a', () => 2, { x: chunks([4]), y: null });
      expect([await read('x'), await read('z')]).toEqual([[[4]], [[3]]]);
      await expect(read('y')).rejects.toThrow(InputError);
      await storage.remove('c', 'a');
      await storage.remove('c', 'a');
      expect(await other.read('c', 'a')).toBeUndefined();
      expect(await other.sweep()).toBe(0);
    });

    test('changes nothing when a stream or the value throws', async () => {
      const fail = () => {
        throw new InputError('line 2');
      };
      function* broken() {
        yield Uint8Array.of(9);
        fail();
      }
      await storage.write('c', 'a', () => 1, { x: chunks([1]) });
      await expect(storage.write('c', 'a', () => 2, { x: broken() })).rejects.toThrow('line 2');
      await expect(storage.write('c', 'a', fail, { x: chunks([8]) })).rejects.toThrow('line 2');
      expect((await other.read('c', 'a'))?.value).toBe(1);
      expect(await read('x')).toEqual([[1]]);
      expect(await other.sweep()).toBe(0);
    });

    test('lets a reader finish a blob that is replaced meanwhile', async () => {
      await storage.write('c', 'a', () => 1, { x: chunks([1], [2], [3]) });
      const seen = [];
      for await (const chunk of other.readChunks('c', 'a', 'x')) {
        seen.push(...chunk);
        await storage.write('c', 'a', () => 2, { x: chunks([7], [8]) });
        await storage.sweep();
      }
      expect(seen).toEqual([1, 2, 3]);
      expect(await storage.sweep()).toBe(0);
    });

    test('gives out no chunk in which a bit has flipped', async () => {
      await storage.write('c', 'a', () => ({ name: 'Novels' }), { x: chunks([1], [2, 3]) });
      await tamper((bytes) => void (bytes.includes(3) && (bytes[bytes.indexOf(3)] ^= 16)));
      const seen: number[] = [];
      const reading = async () => {
        for await (const chunk of other.readChunks('c', 'a', 'x')) seen.push(...chunk);
      };
      await expect(reading()).rejects.toThrow(/"x" of the stored item “Novels”.* is damaged/);
      expect(seen).toEqual([1]);
    });

    test('loses no blob when writers meet on one record', async () => {
      const names = ['p', 'q', 'r', 's'];
      await Promise.all(
        names.map((name, i) => (i % 2 ? storage : other).write('c', 'a', () => i, { [name]: chunks([i]) })),
      );
      expect(await Promise.all(names.map((name) => read(name)))).toEqual([[[0]], [[1]], [[2]], [[3]]]);
    });

    test('neither shows nor sweeps a write that is under way', async () => {
      const [halfway, resume] = [gate(), gate()];
      async function* slow() {
        yield Uint8Array.of(1);
        halfway.open();
        await resume.opened;
        yield Uint8Array.of(2);
      }
      const writing = storage.write('c', 'a', () => 1, { x: slow() });
      await halfway.opened;
      expect(await other.sweep()).toBe(0);
      expect(await other.list('c')).toEqual([]);
      resume.open();
      await writing;
      expect(await other.sweep()).toBe(0);
      expect(await read('x')).toEqual([[1], [2]]);
    });

    test('gives a lock to one holder, and frees it even when the work throws', async () => {
      const holding = storage.tryLock('run', async () => {
        expect(await other.isLocked('run')).toBe(true);
        expect(await other.tryLock('run', async () => {})).toBe(false);
        expect(await other.tryLock('another', async () => {})).toBe(true);
        throw new Error('the work failed');
      });
      await expect(holding).rejects.toThrow('the work failed');
      expect(await other.isLocked('run')).toBe(false);
      expect(await other.tryLock('run', async () => {})).toBe(true);
    });
  });
}
