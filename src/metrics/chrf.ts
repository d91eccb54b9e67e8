/** chrF and chrF++ (Popović 2015, 2017). A row is [hypothesis, reference, matches] for each order in turn. */
import { ngramCount, NgramTable, wordNumberer } from './ngrams';
import type { Metric } from './statistics';
import { ASCII_PUNCTUATION, splitWords } from './whitespace';

const CHARACTER_ORDER = 6;
const BETA_SQUARED = 4;

export interface ChrfOptions {
  lowercase?: boolean;
  /** 2 gives chrF++. */
  wordOrder?: number;
}

function codePoints(words: readonly string[]): number[] {
  const points: number[] = [];
  for (const word of words) {
    for (let at = 0; at < word.length; at++) {
      const point = word.codePointAt(at) ?? 0;
      points.push(point);
      if (point > 0xffff) at++;
    }
  }
  return points;
}

const isPunctuation = (character: string): boolean => character.search(ASCII_PUNCTUATION) === 0;

/** At most one mark leaves a word: its last character, or else its first. */
function splitMark(word: string): string[] {
  if (word.length === 1) return [word];
  if (isPunctuation(word.slice(-1))) return [word.slice(0, -1), word.slice(-1)];
  return isPunctuation(word[0]) ? [word[0], word.slice(1)] : [word];
}

/** One F-score from precision and recall, each averaged over the orders at which both sides have n-grams. */
function fScore(sums: Float64Array): number {
  let [precision, recall, orders] = [0, 0, 0];
  for (let at = 0; at < sums.length; at += 3) {
    if (sums[at] === 0 || sums[at + 1] === 0) continue;
    precision += sums[at + 2] / sums[at];
    recall += sums[at + 2] / sums[at + 1];
    orders++;
  }
  if (precision + recall === 0) return 0;
  precision /= orders;
  recall /= orders;
  return 100 * (((1 + BETA_SQUARED) * precision * recall) / (BETA_SQUARED * precision + recall));
}

export function chrf({ lowercase = false, wordOrder = 0 }: ChrfOptions = {}): Metric {
  const orders = wordOrder > 0 ? [CHARACTER_ORDER, wordOrder] : [CHARACTER_ORDER];
  const width = 3 * (CHARACTER_ORDER + wordOrder);
  /** [reference][characters, words] */
  const tables: NgramTable[][] = [];
  const trial = new Float64Array(width);

  function compare(hypothesis: number[][], reference: number[][], loaded: NgramTable[]): void {
    let at = 0;
    loaded.forEach((table, level) => {
      table.matches(hypothesis[level]).forEach((matches, n) => {
        const inReference = ngramCount(reference[level].length, n + 1);
        trial[at++] = inReference > 0 ? ngramCount(hypothesis[level].length, n + 1) : 0;
        trial[at++] = inReference;
        trial[at++] = matches;
      });
    });
  }

  return {
    name: `chrF2${'+'.repeat(wordOrder)}`,
    higherIsBetter: true,
    settings: `case:${lowercase ? 'lc' : 'mixed'}|eff:yes|nc:${CHARACTER_ORDER}|nw:${wordOrder}|space:no`,
    width,
    against(references) {
      const number = wordNumberer();
      const read = (line: string): number[][] => {
        const words = splitWords(lowercase ? line.toLowerCase() : line);
        return wordOrder > 0 ? [codePoints(words), number(words.flatMap(splitMark))] : [codePoints(words)];
      };
      const sequences = references.map(read);
      sequences.forEach((levels, index) => {
        tables[index] ??= orders.map((order) => new NgramTable(order));
        levels.forEach((sequence, level) => tables[index][level].load([sequence]));
      });
      // A segment keeps the statistics of its best reference, the first on a tie.
      return (hypothesis, row) => {
        const levels = read(hypothesis);
        let best = -1;
        sequences.forEach((reference, index) => {
          compare(levels, reference, tables[index]);
          const score = fScore(trial);
          if (score <= best) return;
          best = score;
          row.set(trial);
        });
      };
    },
    score: fScore,
  };
}
