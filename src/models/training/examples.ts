/** The windows that a scheme makes of a corpus, and their order in training. */
import { Random } from '../../base/random';
import { buildWindow, trainingContextSizes, type Frame, type Scheme } from '../../corpus/scheme';
import type { TokenPair } from '../loss';
import { IntList, type TokenCorpus } from './token-corpus';

export interface Example extends TokenPair {
  /** Where the current sentence starts on each side; all before it is context. */
  sourceStart: number;
  targetStart: number;
}

export class Examples implements Iterable<Example> {
  private readonly pairs = new IntList();
  private readonly contextSizes = new IntList();

  constructor(
    private readonly corpus: TokenCorpus,
    private readonly scheme: Scheme,
    private readonly frame: Frame,
  ) {
    for (let pair = 0; pair < corpus.pairs; pair++) {
      for (const size of trainingContextSizes(scheme, corpus.preceding.at(pair))) {
        this.pairs.push(pair);
        this.contextSizes.push(size);
      }
    }
  }

  get count(): number {
    return this.pairs.length;
  }

  at(index: number): Example {
    const passage = this.corpus.passage(this.pairs.at(index), this.contextSizes.at(index));
    const { source, sourceStart, prefix } = buildWindow(this.scheme, passage, this.frame);
    const target = prefix.concat(Array.from(passage.target), this.frame.end);
    return { source, target, sourceStart, targetStart: prefix.length };
  }

  *[Symbol.iterator](): Generator<Example> {
    for (let index = 0; index < this.count; index++) yield this.at(index);
  }
}

/** Endless batches, shuffled anew each epoch. Packing wastes nothing on padding, so lengths mix freely. */
export class BatchStream {
  private order = new Int32Array();
  private epoch = -1;

  /** `position` counts the examples given so far: with the seed, it is all that resuming needs. */
  constructor(
    private readonly examples: Examples,
    private readonly seed: number,
    public position = 0,
  ) {}

  private peek(): Example {
    const { count } = this.examples;
    const epoch = Math.floor(this.position / count);
    if (epoch !== this.epoch) {
      this.order = new Random(this.seed, epoch).shuffle(Int32Array.from({ length: count }, (_, i) => i));
      this.epoch = epoch;
    }
    return this.examples.at(this.order[this.position % count]);
  }

  /** As many examples as fit in `targetTokens`, and at least one. */
  next(targetTokens: number): Example[] {
    const batch: Example[] = [];
    for (let tokens = 0; ; this.position++) {
      const example = this.peek();
      tokens += example.target.length;
      if (batch.length > 0 && tokens > targetTokens) return batch;
      batch.push(example);
    }
  }
}
