/**
 * TER (Snover et al. 2006). A row is [fewest edits, mean reference length].
 *
 * The true minimum is intractable, so the figure depends on the search. The limits and the order of preference
 * here are those of Tercom and sacreBLEU, and changing one changes scores.
 */
import { InputError } from '../base/errors';
import { wordNumberer } from './ngrams';
import type { Metric } from './statistics';
import { terTokens, type TerOptions } from './tokenisers';

const MAX_SHIFT_LENGTH = 10;
const MAX_SHIFT_DISTANCE = 50;
const MAX_SHIFTS_TRIED = 1_000;
const BAND = 25;
const MAX_WORDS = 5_000;
const UNREACHABLE = 2 ** 29;

/** Edit distances from hypotheses of one length to one reference, within a band about the diagonal. */
class EditGrid {
  private readonly columns: number;
  /** [hypothesis length + 1, reference length + 1], for the hypothesis last given to `align`. */
  private readonly costs: Int32Array;
  private readonly spare: Int32Array;

  constructor(
    private readonly length: number,
    private readonly reference: readonly number[],
  ) {
    this.columns = reference.length + 1;
    this.costs = new Int32Array((length + 1) * this.columns).fill(UNREACHABLE);
    for (let column = 0; column < this.columns; column++) this.costs[column] = column;
    this.spare = this.costs.slice();
  }

  /** The distance of a hypothesis whose first `shared` words are those of the one last aligned. */
  distance(words: readonly number[], shared: number): number {
    const { columns, costs, spare } = this;
    spare.set(costs.subarray(shared * columns, (shared + 1) * columns), shared * columns);
    return this.fill(spare, words, shared);
  }

  /** Which words are wrong on each side, and the hypothesis position that each reference word follows or takes. */
  align(words: readonly number[]): Alignment {
    const { columns, costs, reference } = this;
    const distance = this.fill(costs, words, 0);
    const wrongWords = new Uint8Array(words.length).fill(1);
    const wrongReference = new Uint8Array(reference.length).fill(1);
    const positions = new Int32Array(reference.length);
    for (let row = words.length, column = reference.length; column > 0;) {
      const at = row * columns + column;
      const differs = Number(words[row - 1] !== reference[column - 1]);
      if (row > 0 && costs[at] === costs[at - columns - 1] + differs) {
        positions[--column] = --row;
        wrongWords[row] = wrongReference[column] = differs;
      } else if (row > 0 && costs[at] === costs[at - columns] + 1) row--;
      else positions[--column] = row - 1;
    }
    return { distance, wrongWords, wrongReference, positions };
  }

  private fill(costs: Int32Array, words: readonly number[], firstRow: number): number {
    const { columns, length, reference } = this;
    const slope = length > 0 ? reference.length / length : 1;
    const band = slope / 2 > BAND ? Math.ceil(slope / 2 + BAND) : BAND;
    for (let row = firstRow + 1; row <= length; row++) {
      const diagonal = Math.floor(row * slope);
      const end = row === length ? columns : Math.min(columns, diagonal + band);
      const word = words[row - 1];
      for (let column = Math.max(0, diagonal - band); column < end; column++) {
        const at = row * columns + column;
        const above = costs[at - columns] + 1;
        if (column === 0) costs[at] = above;
        else {
          const substitution = costs[at - columns - 1] + (word === reference[column - 1] ? 0 : 1);
          costs[at] = Math.min(substitution, above, costs[at - 1] + 1);
        }
      }
    }
    return costs[costs.length - 1];
  }
}

interface Alignment {
  distance: number;
  wrongWords: Uint8Array;
  wrongReference: Uint8Array;
  positions: Int32Array;
}

interface Shift {
  start: number;
  length: number;
  /** Where the phrase goes. */
  targets: number[];
}

/** Phrases that are wrong where they stand, and that occur in the reference where it is not yet matched. */
function* usefulShifts(words: number[], reference: number[], alignment: Alignment): Generator<Shift> {
  const { wrongWords, wrongReference, positions } = alignment;
  for (let start = 0; start < words.length; start++) {
    const last = Math.min(reference.length - 1, start + MAX_SHIFT_DISTANCE);
    for (let match = Math.max(0, start - MAX_SHIFT_DISTANCE); match <= last; match++) {
      const longest = Math.min(MAX_SHIFT_LENGTH, words.length - start, reference.length - match);
      let wrongHere = 0;
      let wrongThere = 0;
      for (let length = 1; length <= longest; length++) {
        if (words[start + length - 1] !== reference[match + length - 1]) break;
        wrongHere |= wrongWords[start + length - 1];
        wrongThere |= wrongReference[match + length - 1];
        const inPlace = start <= positions[match] && positions[match] < start + length;
        if (!wrongHere || !wrongThere || inPlace) continue;
        const targets: number[] = [];
        for (let before = match - 1; before < match + length; before++) {
          const target = before < 0 ? 0 : positions[before] + 1;
          if (target !== targets.at(-1)) targets.push(target);
        }
        yield { start, length, targets };
      }
    }
  }
}

function moved(words: readonly number[], start: number, length: number, target: number): number[] {
  const result = words.slice();
  const phrase = result.splice(start, length);
  result.splice(target > start + length ? target - length : target, 0, ...phrase);
  return result;
}

function ranksHigher(rank: number[], other: number[]): boolean {
  const first = rank.findIndex((value, index) => value !== other[index]);
  return first >= 0 && rank[first] > other[first];
}

function countEdits(hypothesis: number[], reference: number[]): number {
  if (reference.length === 0) return hypothesis.length;
  if (hypothesis.length * reference.length > MAX_WORDS ** 2)
    throw new InputError(
      `TER takes segments of up to ${MAX_WORDS} words, and one has ${Math.max(hypothesis.length, reference.length)}. Split it, or leave TER out.`,
    );
  const grid = new EditGrid(hypothesis.length, reference);
  for (let words = hypothesis, shifts = 0, tried = 0; ; shifts++) {
    const alignment = grid.align(words);
    let best: { rank: number[]; words: number[] } | undefined;
    for (const { start, length, targets } of usefulShifts(words, reference, alignment)) {
      for (const target of targets) {
        const shifted = moved(words, start, length, target);
        const gain = alignment.distance - grid.distance(shifted, Math.min(start, target));
        const rank = [gain, length, -start, -target];
        if (gain > 0 && (!best || ranksHigher(rank, best.rank))) best = { rank, words: shifted };
      }
      tried += targets.length;
      if (tried >= MAX_SHIFTS_TRIED) return shifts + alignment.distance;
    }
    if (!best) return shifts + alignment.distance;
    words = best.words;
  }
}

export function ter(options: TerOptions = {}): Metric {
  const flag = (on?: boolean): string => (on ? 'yes' : 'no');
  return {
    name: 'TER',
    higherIsBetter: false,
    settings:
      `case:${options.caseSensitive ? 'mixed' : 'lc'}|tok:tercom|norm:${flag(options.normalised)}` +
      `|punct:${flag(!options.noPunctuation)}|asian:${flag(options.asianSupport)}`,
    width: 2,
    against(references) {
      const number = wordNumberer();
      // sacreBLEU tokenises references twice, which can split them further when they are normalised.
      const sequences = references.map((line) =>
        number(terTokens(terTokens(line, options).join(' '), options)),
      );
      const meanLength = sequences.reduce((total, words) => total + words.length, 0) / sequences.length;
      return (hypothesis, row) => {
        const words = number(terTokens(hypothesis, options));
        row[0] = Math.min(...sequences.map((reference) => countEdits(words, reference)));
        row[1] = meanLength;
      };
    },
    score: ([edits, length]) => (length > 0 ? 100 * (edits / length) : edits > 0 ? 100 : 0),
  };
}
