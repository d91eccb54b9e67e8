/** Tatoeba has no documents, so passages are composed from unrelated sentences that agree in tu or vous. */
import type { Random } from '../../src/base/random';
import type { SentencePair } from '../../src/corpus/documents';
import { REGISTERS, type Register } from './register';
import type { Entry, MarkedPair } from './sources';

/** Forms of address let the English show the register. */
const ADDRESSES: Record<Register, [english: string, french: string][]> = {
  tu: [
    ['Mom', 'maman'],
    ['Dad', 'papa'],
    ['honey', 'chéri'],
    ['darling', 'chérie'],
    ['buddy', 'mon pote'],
    ['my friend', 'mon ami'],
  ],
  vous: [
    ['sir', 'monsieur'],
    ['sir', 'monsieur'],
    ['madam', 'madame'],
    ["ma'am", 'madame'],
    ['doctor', 'docteur'],
    ['gentlemen', 'messieurs'],
  ],
};

const ENDING = / ?[.?!]$/;
const SHORT_WORDS = 5;

export function hasBothRegisters(entry: Entry): boolean {
  return REGISTERS.every((register) => entry.some(({ marking }) => marking === register));
}

export class Composer {
  private readonly all: Record<Register | 'neutral', MarkedPair[]>;
  /** Sentences translated both ways: only context can tell which is meant, so they teach the most. */
  private readonly open: Record<Register, MarkedPair[]>;
  private readonly short: MarkedPair[];

  constructor(
    entries: readonly Entry[],
    private readonly random: Random,
  ) {
    const marked = (from: readonly Entry[], wanted: string): MarkedPair[] =>
      from.flatMap((entry) => entry.find(({ marking }) => marking === wanted) ?? []);
    const open = entries.filter(hasBothRegisters);
    this.all = {
      tu: marked(entries, 'tu'),
      vous: marked(entries, 'vous'),
      neutral: marked(entries, 'neutral'),
    };
    this.open = { tu: marked(open, 'tu'), vous: marked(open, 'vous') };
    this.short = this.all.neutral.filter(({ source }) => source.split(' ').length <= SHORT_WORDS);
  }

  private marked(register: Register): SentencePair {
    return this.random.pick((this.random.next() < 0.6 ? this.open : this.all)[register]);
  }

  private addressed(register: Register): SentencePair {
    const { source, target } =
      this.random.next() < 0.5 ? this.random.pick(this.short) : this.marked(register);
    if (!ENDING.test(source) || !ENDING.test(target)) return this.addressed(register);
    const [english, french] = this.random.pick(ADDRESSES[register]);
    return {
      source: source.replace(ENDING, `, ${english}$&`),
      target: target.replace(ENDING, `, ${french}$&`),
    };
  }

  /** Four sentences in one register. Some open with a form of address, and some have neutral neighbours. */
  passage(): SentencePair[] {
    const register = this.random.pick(REGISTERS);
    const marked = (): SentencePair => this.marked(register);
    const neutral = (): SentencePair => this.random.pick(this.all.neutral);
    const addressed = (): SentencePair => this.addressed(register);
    const shapes = [
      [marked, marked, marked, marked],
      [addressed, marked, marked, marked],
      [marked, neutral, neutral, marked],
    ];
    return shapes[this.random.weighted([0.4, 0.3, 0.3])].map((draw) => draw());
  }
}
