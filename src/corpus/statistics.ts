/** Table 1 of TANDO for any corpus, and how long its sentences are. */
import { lengthInWords } from '../text/length';
import type { Side } from '../text/tokeniser';
import type { Document, Split } from './documents';

/** `min`, `max` and `pairs / blocks` are the sizes of context blocks. */
export interface BlockSizes {
  pairs: number;
  blocks: number;
  min: number;
  max: number;
}

/** `all` stands for a corpus that is not split. */
export type SizesBySplit = Partial<Record<Split | 'all', BlockSizes>>;

export interface CorpusStatistics {
  domains: { domain: string; sizes: SizesBySplit }[];
  total: SizesBySplit;
  /** How many sentences have each length in words. The last entry also counts all longer ones. */
  lengths: Record<Side, number[]>;
}

export const LONGEST_COUNTED = 100;

function addBlock(bySplit: SizesBySplit, { split, pairs: { length } }: Document): void {
  const sizes = (bySplit[split ?? 'all'] ??= { pairs: 0, blocks: 0, min: length, max: length });
  sizes.pairs += length;
  sizes.blocks += 1;
  sizes.min = Math.min(sizes.min, length);
  sizes.max = Math.max(sizes.max, length);
}

export class StatisticsCounter {
  private readonly domains = new Map<string, SizesBySplit>();
  private readonly total: SizesBySplit = {};
  private readonly lengths = {
    source: new Array<number>(LONGEST_COUNTED + 1).fill(0),
    target: new Array<number>(LONGEST_COUNTED + 1).fill(0),
  };

  add(document: Document): void {
    addBlock(this.total, document);
    if (document.domain !== undefined) {
      const sizes = this.domains.get(document.domain) ?? {};
      this.domains.set(document.domain, sizes);
      addBlock(sizes, document);
    }
    for (const pair of document.pairs)
      for (const side of ['source', 'target'] as const)
        this.lengths[side][Math.min(LONGEST_COUNTED, lengthInWords(pair[side]))] += 1;
  }

  finish(): CorpusStatistics {
    const domains = [...this.domains].map(([domain, sizes]) => ({ domain, sizes }));
    return { domains, total: this.total, lengths: this.lengths };
  }
}
