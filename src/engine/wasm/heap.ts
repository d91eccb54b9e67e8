import { InputError } from '../../base/errors';
import { roundUp } from '../tensors';

export const PAGE_BYTES = 65_536;
const CACHE_LINE = 64;

interface Gap {
  start: number;
  end: number;
}

/** A first-fit allocator over WebAssembly memory. Neighbouring gaps merge, so the heap stays as low as it can. */
export class Heap {
  /** In order of address; the last reaches the memory's limit. */
  private readonly gaps: Gap[];
  /** How often the memory has been enlarged. */
  growths = 0;

  constructor(
    private readonly memory: WebAssembly.Memory,
    start: number,
    private readonly limit: number,
  ) {
    this.gaps = [{ start, end: limit }];
  }

  allocate(bytes: number): number {
    const size = roundUp(bytes, CACHE_LINE);
    const index = this.gaps.findIndex(({ start, end }) => end - start >= size);
    if (index < 0 || !this.reach(this.gaps[index].start + size))
      throw new InputError(
        'WebAssembly ran out of memory. Use a smaller model, or fewer tokens in a micro-batch.',
      );
    const gap = this.gaps[index];
    const address = gap.start;
    gap.start += size;
    if (gap.start === gap.end) this.gaps.splice(index, 1);
    return address;
  }

  free(address: number, bytes: number): void {
    if (bytes === 0) return;
    const freed = { start: address, end: address + roundUp(bytes, CACHE_LINE) };
    let index = this.gaps.findIndex(({ start }) => start > address);
    if (index < 0) index = this.gaps.length;
    if (this.gaps[index]?.start === freed.end) freed.end = this.gaps.splice(index, 1)[0].end;
    if (this.gaps[index - 1]?.end === freed.start) this.gaps[index - 1].end = freed.end;
    else this.gaps.splice(index, 0, freed);
  }

  /** Grows the memory to hold `end`, with some to spare; false if the system refuses. */
  private reach(end: number): boolean {
    const size = this.memory.buffer.byteLength;
    if (end <= size) return true;
    try {
      this.memory.grow(Math.ceil((Math.min(this.limit, end + 2 ** 23) - size) / PAGE_BYTES));
      this.growths += 1;
      return true;
    } catch {
      return false;
    }
  }
}
