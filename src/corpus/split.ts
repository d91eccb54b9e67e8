/** Train, dev and test splits of whole documents, sampled as in section 3.1 of TANDO. */
import { range, sum } from '../base/collections';
import { InputError } from '../base/errors';
import { Random } from '../base/random';
import type { Document, Split } from './documents';

export interface SplitOptions {
  seed: number;
  /** The least number of pairs in each; by default 5% of the corpus, up to 1,000 and 2,000. */
  devPairs?: number;
  testPairs?: number;
  /** Smaller documents always train, so that dev and test sentences have context. */
  minHeldOutBlock?: number;
}

/** Of splitting and of mining. */
export const DEFAULT_SEED = 1;
const DEFAULT_SHARE = 0.05;
const DEFAULT_LIMITS = { dev: 1_000, test: 2_000 };

/** The split of each document, given how many pairs each has. The largest document always trains. */
export function planSplit(sizes: readonly number[], options: SplitOptions): Split[] {
  const total = sum(sizes);
  const asked = { dev: options.devPairs, test: options.testPairs };
  const heldOut = (['test', 'dev'] as const).filter((split) => asked[split] !== 0);
  const free = new Random(options.seed).shuffle(range(sizes.length).filter((index) => sizes[index] > 0));
  if (free.length <= heldOut.length)
    throw new InputError(
      `Splitting needs at least ${heldOut.length + 1} documents, and this corpus has ${free.length}. ` +
        'Mark where its documents end, or cut it into blocks by cleaning it with a largest block size.',
    );
  const largest = free.reduce((best, index) => (sizes[index] > sizes[best] ? index : best));
  const eligible = free.filter(
    (index) => index !== largest && sizes[index] >= (options.minHeldOutBlock ?? 1),
  );
  if (eligible.length < heldOut.length)
    throw new InputError(
      `Too few documents have ${options.minHeldOutBlock} pairs or more to be held out. Allow smaller ones.`,
    );
  const plan = sizes.map((): Split => 'train');

  heldOut.forEach((split, turn) => {
    const wanted = asked[split] ?? Math.min(DEFAULT_LIMITS[split], Math.ceil(total * DEFAULT_SHARE));
    // A document that alone is larger than the split is a last resort.
    const excess = (index: number): number => Math.max(0, sizes[index] - wanted);
    const candidates = eligible
      .filter((index) => plan[index] === 'train')
      .sort((a, b) => excess(a) - excess(b));
    const keptForNextSplit = heldOut.length - 1 - turn;
    let pairs = 0;
    for (const index of candidates.slice(0, candidates.length - keptForNextSplit)) {
      if (pairs >= wanted) break;
      plan[index] = split;
      pairs += sizes[index];
    }
    if (pairs < (asked[split] ?? 0))
      throw new InputError(
        `The ${split} split cannot have ${wanted} pairs: of the corpus's ${total}, whole documents with only ${pairs} can be spared. Ask for fewer.`,
      );
  });
  return plan;
}

/** The documents with new splits. They are read once here, and again each time that the result is. */
export async function withSplits(
  documents: AsyncIterable<Document>,
  options: SplitOptions,
): Promise<AsyncIterable<Document>> {
  const sizes: number[] = [];
  for await (const { pairs } of documents) sizes.push(pairs.length);
  const plan = planSplit(sizes, options);
  return {
    async *[Symbol.asyncIterator]() {
      let index = 0;
      for await (const document of documents) yield { ...document, split: plan[index++] };
    },
  };
}

/** For the corpus's card. */
export function describeSplit({ seed, minHeldOutBlock = 1 }: SplitOptions): string {
  const limit = minHeldOutBlock > 1 ? `, holding out only blocks of ${minHeldOutBlock} pairs or more` : '';
  return `Split by document, with seed ${seed}${limit}.`;
}
