/**
 * Byte-pair encoding's learner (Sennrich, Haddow and Birch, 2016). A merge revisits only the words that hold
 * its pair, and the best pair comes from a heap whose stale entries are corrected when they surface.
 */
import TinyQueue from 'tinyqueue';

export type Merge = readonly [left: string, right: string];

export interface CountedWord {
  symbols: readonly string[];
  count: number;
}

interface Pair {
  left: number;
  right: number;
  count: number;
  /** The words that have held this pair; some may no longer. */
  words: number[];
}

/** A pair seen once is no more than a memory of its word. */
const MIN_COUNT = 2;

/** Python's string order. JavaScript's own compares UTF-16 units, which misplaces emoji. */
function compareCodePoints(a: string, b: string): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    const difference = (a.codePointAt(i) ?? 0) - (b.codePointAt(i) ?? 0);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

export class MergeLearner {
  private readonly ids = new Map<string, number>();
  /** These three are indexed by symbol. */
  private readonly texts: string[] = [];
  private readonly occurrences: number[] = [];
  private readonly pairsByLeft: Map<number, Pair>[] = [];

  private readonly words: { symbols: number[]; count: number }[] = [];
  private readonly firstMergedSymbol: number;
  private readonly newPairs = new Set<Pair>();
  /** The most frequent pair first; on a tie the greatest, as in subword-nmt. */
  private readonly queue = new TinyQueue<{ pair: Pair; count: number }>(
    [],
    (a, b) =>
      b.count - a.count ||
      compareCodePoints(this.texts[b.pair.left], this.texts[a.pair.left]) ||
      compareCodePoints(this.texts[b.pair.right], this.texts[a.pair.right]),
  );

  /** How many merged symbols still occur. One that later merges have swallowed everywhere does not. */
  survivorCount = 0;

  constructor(words: Iterable<CountedWord>) {
    for (const { symbols, count } of words) {
      this.words.push({ symbols: symbols.map((text) => this.intern(text)), count });
      this.addPairs(this.words.length - 1);
    }
    this.firstMergedSymbol = this.texts.length;
  }

  /** Merges for as long as `goOn` says so and some pair is frequent enough. */
  mergeWhile(goOn: (merges: number) => boolean): Merge[] {
    const merges: Merge[] = [];
    while (goOn(merges.length)) {
      const pair = this.popBest();
      if (!pair) break;
      merges.push([this.texts[pair.left], this.texts[pair.right]]);
      const merged = this.intern(this.texts[pair.left] + this.texts[pair.right]);
      let made = 0;
      for (const word of pair.words.splice(0)) made += this.mergeIn(word, pair, merged);
      this.addOccurrences(merged, made);
      this.addOccurrences(pair.left, -made);
      this.addOccurrences(pair.right, -made);
    }
    return merges;
  }

  /** The merged symbols that still occur, oldest first. */
  survivors(): string[] {
    return this.texts.filter((_, id) => id >= this.firstMergedSymbol && this.occurrences[id] > 0);
  }

  private intern(text: string): number {
    let id = this.ids.get(text);
    if (id === undefined) {
      id = this.texts.push(text) - 1;
      this.ids.set(text, id);
      this.occurrences.push(0);
      this.pairsByLeft.push(new Map());
    }
    return id;
  }

  private addOccurrences(symbol: number, change: number): void {
    if (symbol < this.firstMergedSymbol) return;
    const before = this.occurrences[symbol];
    this.occurrences[symbol] += change;
    this.survivorCount += Math.sign(before + change) - Math.sign(before);
  }

  private pairOf(left: number, right: number): Pair {
    let pair = this.pairsByLeft[left].get(right);
    if (!pair) this.pairsByLeft[left].set(right, (pair = { left, right, count: 0, words: [] }));
    return pair;
  }

  /** Counts a word's pairs. After a merge, only those that hold the `merged` symbol can be new to it. */
  private addPairs(word: number, merged?: number): void {
    const { symbols, count } = this.words[word];
    for (let i = 1; i < symbols.length; i++) {
      const pair = this.pairOf(symbols[i - 1], symbols[i]);
      pair.count += count;
      if (merged !== undefined && pair.left !== merged && pair.right !== merged) continue;
      if (pair.words.at(-1) !== word) pair.words.push(word);
      this.newPairs.add(pair);
    }
  }

  /** Returns how many occurrences were merged, over all copies of the word. */
  private mergeIn(word: number, { left, right }: Pair, merged: number): number {
    const { symbols, count } = this.words[word];
    const result: number[] = [];
    for (let i = 0; i < symbols.length; i++) {
      const matches = symbols[i] === left && symbols[i + 1] === right;
      result.push(matches ? merged : symbols[i]);
      if (matches) i++;
    }
    if (result.length === symbols.length) return 0;
    for (let i = 1; i < symbols.length; i++) this.pairOf(symbols[i - 1], symbols[i]).count -= count;
    this.words[word].symbols = result;
    this.addPairs(word, merged);
    return (symbols.length - result.length) * count;
  }

  private enqueue(pair: Pair): void {
    if (pair.count >= MIN_COUNT) this.queue.push({ pair, count: pair.count });
  }

  private popBest(): Pair | undefined {
    for (const pair of this.newPairs) this.enqueue(pair);
    this.newPairs.clear();
    for (let entry = this.queue.pop(); entry; entry = this.queue.pop()) {
      if (entry.count === entry.pair.count) return entry.pair;
      this.enqueue(entry.pair);
    }
    return undefined;
  }
}
