import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Heap, PAGE_BYTES } from './heap';

const [START, LIMIT] = [1_024, 64 * PAGE_BYTES];
const newHeap = () => new Heap(new WebAssembly.Memory({ initial: 1, maximum: 64 }), START, LIMIT);

test('blocks never overlap, and once all are freed the heap is whole again', () => {
  const steps = fc.array(fc.tuple(fc.integer({ min: 0, max: 20_000 }), fc.option(fc.nat())), {
    maxLength: 100,
  });
  const property = fc.property(steps, (sequence) => {
    const heap = newHeap();
    const live = [];
    for (const [bytes, victim] of sequence) {
      const address = heap.allocate(bytes);
      expect(live.some(([at, size]) => bytes && size && address < at + size && at < address + bytes)).toBe(
        false,
      );
      live.push([address, bytes]);
      if (victim !== null) heap.free(...live.splice(victim % live.length, 1)[0]);
    }
    for (const block of live) heap.free(...block);
    expect(heap.allocate(LIMIT - START)).toBe(START);
  });
  fc.assert(property, { seed: 1 });
});

test('running out of memory is an error with a remedy, and harms nothing', () => {
  const heap = newHeap();
  expect(() => heap.allocate(LIMIT)).toThrow('smaller model');
  expect(heap.allocate(8)).toBe(START);
});
