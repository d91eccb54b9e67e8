/** N-gram matching on integers: no n-gram is ever built as a string. */

const FREE = -2;
const ROOT = -1;

/**
 * The n-grams of one segment's references, as a trie in a hash table: an n-gram's slot is found from the slot of
 * its first n - 1 symbols and its last symbol. The arrays are reused from segment to segment.
 */
export class NgramTable {
  private mask = 0;
  private parents = new Int32Array(0);
  private symbols = new Int32Array(0);
  /** The n-gram's highest count in any one reference. */
  private limits = new Int32Array(0);
  private counts = new Int32Array(0);

  constructor(private readonly order: number) {}

  load(references: readonly ArrayLike<number>[]): void {
    const most = this.order * references.reduce((total, reference) => total + reference.length, 0);
    const size = 2 ** Math.ceil(Math.log2(2 * most + 2));
    if (size > this.parents.length) {
      this.parents = new Int32Array(size);
      this.symbols = new Int32Array(size);
      this.limits = new Int32Array(size);
      this.counts = new Int32Array(size);
    }
    this.mask = size - 1;
    this.parents.fill(FREE, 0, size);
    this.limits.fill(0, 0, size);
    for (const reference of references) this.add(reference);
  }

  /** The clipped matches of each order, from 1 up. */
  matches(hypothesis: ArrayLike<number>): number[] {
    const { parents, limits, counts, order } = this;
    const matches = new Array<number>(order).fill(0);
    counts.fill(0, 0, this.mask + 1);
    for (let start = 0; start < hypothesis.length; start++) {
      const end = Math.min(start + order, hypothesis.length);
      for (let at = start, slot = ROOT; at < end; at++) {
        slot = this.find(slot, hypothesis[at]);
        if (parents[slot] === FREE) break;
        if (counts[slot]++ < limits[slot]) matches[at - start]++;
      }
    }
    return matches;
  }

  private add(reference: ArrayLike<number>): void {
    const { parents, symbols, limits, counts, order } = this;
    counts.fill(0, 0, this.mask + 1);
    for (let start = 0; start < reference.length; start++) {
      const end = Math.min(start + order, reference.length);
      for (let at = start, parent = ROOT; at < end; at++) {
        const slot = this.find(parent, reference[at]);
        parents[slot] = parent;
        symbols[slot] = reference[at];
        if (++counts[slot] > limits[slot]) limits[slot] = counts[slot];
        parent = slot;
      }
    }
  }

  /** The n-gram's slot, or the free one where it would go. */
  private find(parent: number, symbol: number): number {
    const { parents, symbols, mask } = this;
    const hash = Math.imul(Math.imul(parent, 0x01000193) + symbol, 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (parents[slot] !== FREE && (parents[slot] !== parent || symbols[slot] !== symbol))
      slot = (slot + 1) & mask;
    return slot;
  }
}

/** Returns a function that numbers words, giving the same word the same number each time. */
export function wordNumberer(): (words: readonly string[]) => number[] {
  const numbers = new Map<string, number>();
  return (words) =>
    words.map((word) => {
      let number = numbers.get(word);
      if (number === undefined) numbers.set(word, (number = numbers.size));
      return number;
    });
}

/** How many n-grams of an order a sequence has. */
export function ngramCount(length: number, order: number): number {
  return Math.max(0, length - order + 1);
}
