/** Sentences and documents as sets of terms, each with the set of its translations. */
import { lengthInLetters } from '../../text/length';
import type { Side } from '../../text/tokeniser';
import type { Lexicon } from './lexicon';
import type { TextDocument } from './links';
import { termsOf } from './terms';

export interface Bag {
  terms: readonly string[];
  /** The other side's terms that could translate these, or that are the same: names, numbers, shared prefixes. */
  translations: ReadonlySet<string>;
  length: number;
}

export type Sides<T> = Record<Side, T>;

export const OTHER_SIDE: Sides<Side> = { source: 'target', target: 'source' };

export function onBothSides<T>(make: (side: Side) => T): Sides<T> {
  return { source: make('source'), target: make('target') };
}

/** In how many of the sets each term is. */
export function countTerms(sets: readonly Iterable<string>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const set of sets) for (const term of set) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

/** The bags of each side: [document][sentence]. */
export function bagsOf(
  documents: Sides<readonly TextDocument[]>,
  lexicons: readonly Lexicon[],
): Sides<Bag[][]> {
  const terms = onBothSides((side) => documents[side].map(({ sentences }) => sentences.map(termsOf)));
  const vocabulary = onBothSides((side) => new Set(terms[side].flat(2)));
  return onBothSides((side) => {
    const translate = new Map<string, string[]>();
    for (const term of vocabulary[side]) {
      const candidates = [term, ...lexicons.flatMap((lexicon) => lexicon[side].get(term) ?? [])];
      translate.set(
        term,
        candidates.filter((candidate) => vocabulary[OTHER_SIDE[side]].has(candidate)),
      );
    }
    return terms[side].map((sentences, index) =>
      sentences.map((own, sentence) => ({
        terms: own,
        translations: new Set(own.flatMap((term) => translate.get(term) ?? [])),
        length: lengthInLetters(documents[side][index].sentences[sentence]),
      })),
    );
  });
}

export function mergeBags(bags: readonly Bag[]): Bag {
  return {
    terms: [...new Set(bags.flatMap((bag) => bag.terms))],
    translations: new Set(bags.flatMap((bag) => [...bag.translations])),
    length: bags.reduce((total, bag) => total + bag.length, 0),
  };
}
