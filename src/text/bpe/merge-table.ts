import type { Merge } from './learn-merges';

/** Learnt merges, ready to apply. */
export class MergeTable {
  private readonly ranks = new Map<string, Map<string, number>>();
  private readonly parents = new Map<string, Merge>();

  constructor(readonly merges: readonly Merge[]) {
    merges.forEach(([left, right], rank) => {
      const byRight = this.ranks.get(left) ?? new Map<string, number>();
      this.ranks.set(left, byRight);
      if (!byRight.has(right)) byRight.set(right, rank);
      if (!this.parents.has(left + right)) this.parents.set(left + right, merges[rank]);
    });
  }

  /** Merges the earliest-learnt pair, left to right, until none is left: l o w e r → low er. */
  apply(word: readonly string[]): readonly string[] {
    let symbols = word;
    for (;;) {
      let best = Infinity;
      for (let i = 1; i < symbols.length; i++)
        best = Math.min(best, this.ranks.get(symbols[i - 1])?.get(symbols[i]) ?? Infinity);
      if (best === Infinity) return symbols;
      const [left, right] = this.merges[best];
      const merged: string[] = [];
      for (let i = 0; i < symbols.length; i++)
        merged.push(symbols[i] === left && symbols[i + 1] === right ? left + symbols[++i] : symbols[i]);
      symbols = merged;
    }
  }

  /** Undoes merges until every part is `known`, or is no merge. */
  breakDown(symbol: string, known: (symbol: string) => boolean): string[] {
    const parents = known(symbol) ? undefined : this.parents.get(symbol);
    return parents ? parents.flatMap((parent) => this.breakDown(parent, known)) : [symbol];
  }
}
