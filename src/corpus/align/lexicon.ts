/** A word list in both directions, learnt from sentence pairs with IBM Model 1. */
import type { Stream } from '../../base/collections';
import type { Side } from '../../text/tokeniser';
import type { Document, SentencePair } from '../documents';
import { termsOf } from './terms';

/** For each side's terms, their likeliest translations. */
export type Lexicon = Record<Side, Map<string, string[]>>;

const ITERATIONS = 5;
const MAX_TRANSLATIONS = 4;
const MIN_PROBABILITY = 0.08;
/** A translation seen in one pair only would merely confirm that pair, right or wrong. */
const MIN_PAIRS = 2;
/** These two bound the memory: meetings of a source and a target term, and distinct ones. */
const MAX_COOCCURRENCES = 12_000_000;
const MAX_ENTRIES = 2_000_000;
const MAX_TERMS = 200;
/** The weight of "comes from no word", which takes up articles and the like. */
const UNALIGNED = 0.02;

class LexiconLearner {
  private readonly terms = { source: new Map<string, number>(), target: new Map<string, number>() };
  /** An entry is a source term and a target term that have met. */
  private readonly entriesBySource: Map<number, number>[] = [];
  private readonly entries = { source: [] as number[], target: [] as number[], pairs: [] as number[] };
  /** Each sentence pair's entries: [source terms, target terms]. */
  private readonly grids: { cells: Int32Array; columns: number }[] = [];
  private cooccurrences = 0;

  /** Further pairs would be ignored. */
  get isFull(): boolean {
    return this.cooccurrences >= MAX_COOCCURRENCES || this.entries.pairs.length >= MAX_ENTRIES;
  }

  add(pair: SentencePair): void {
    if (this.isFull) return;
    const [rows, columns] = [this.idsOf(pair, 'source'), this.idsOf(pair, 'target')];
    if (rows.length * columns.length === 0 || Math.max(rows.length, columns.length) > MAX_TERMS) return;
    const cells = new Int32Array(rows.length * columns.length);
    let cell = 0;
    for (const source of rows) for (const target of columns) cells[cell++] = this.meet(source, target);
    this.grids.push({ cells, columns: columns.length });
    this.cooccurrences += cells.length;
  }

  finish(): Lexicon {
    return { source: this.translations('source', 'target'), target: this.translations('target', 'source') };
  }

  private idsOf(pair: SentencePair, side: Side): number[] {
    const ids = this.terms[side];
    return termsOf(pair[side]).map((term) => ids.get(term) ?? ids.set(term, ids.size).size - 1);
  }

  private meet(source: number, target: number): number {
    const row = (this.entriesBySource[source] ??= new Map());
    let entry = row.get(target);
    if (entry === undefined) {
      entry = this.entries.pairs.push(0) - 1;
      this.entries.source.push(source);
      this.entries.target.push(target);
      row.set(target, entry);
    }
    this.entries.pairs[entry]++;
    return entry;
  }

  /** For each entry, the probability that its term on the side `from` gives its other term. */
  private estimate(from: Side): Float32Array {
    const owners = this.entries[from];
    let probabilities = new Float32Array(owners.length).fill(1);
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      const counts = new Float32Array(owners.length);
      for (const { cells, columns } of this.grids) {
        const rows = cells.length / columns;
        const [produced, producedStep, givers, giverStep] =
          from === 'source' ? [columns, 1, rows, columns] : [rows, columns, columns, 1];
        for (let first = 0; first < produced * producedStep; first += producedStep) {
          const end = first + givers * giverStep;
          let total = UNALIGNED;
          for (let i = first; i < end; i += giverStep) total += probabilities[cells[i]];
          for (let i = first; i < end; i += giverStep) counts[cells[i]] += probabilities[cells[i]] / total;
        }
      }
      const totals = new Float64Array(this.terms[from].size);
      owners.forEach((owner, entry) => (totals[owner] += counts[entry]));
      probabilities = counts.map((count, entry) => count / totals[owners[entry]]);
    }
    return probabilities;
  }

  private translations(from: Side, to: Side): Map<string, string[]> {
    const probabilities = this.estimate(from);
    const [fromTerms, toTerms] = [[...this.terms[from].keys()], [...this.terms[to].keys()]];
    const likely: number[] = [];
    probabilities.forEach((probability, entry) => {
      if (probability >= MIN_PROBABILITY && this.entries.pairs[entry] >= MIN_PAIRS) likely.push(entry);
    });
    const translations = new Map<string, string[]>();
    for (const entry of likely.sort((a, b) => probabilities[b] - probabilities[a])) {
      const term = fromTerms[this.entries[from][entry]];
      const known = translations.get(term) ?? [];
      if (known.length < MAX_TRANSLATIONS)
        translations.set(term, [...known, toTerms[this.entries[to][entry]]]);
    }
    return translations;
  }
}

export function learnLexicon(pairs: Iterable<SentencePair>): Lexicon {
  const learner = new LexiconLearner();
  for (const pair of pairs) learner.add(pair);
  return learner.finish();
}

/** Reads no more of a large corpus than it needs. `turned` says that the corpus runs the other way. */
export async function lexiconOfCorpus(documents: Stream<Document>, turned = false): Promise<Lexicon> {
  const learner = new LexiconLearner();
  for await (const { pairs } of documents) {
    for (const pair of pairs) learner.add(pair);
    if (learner.isFull) break;
  }
  const lexicon = learner.finish();
  return turned ? { source: lexicon.target, target: lexicon.source } : lexicon;
}
