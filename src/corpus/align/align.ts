/** From two piles of documents to linked sentences (section 3.1 of TANDO). */
import { range, sum } from '../../base/collections';
import { lengthInLetters } from '../../text/length';
import type { Languages, SentencePair } from '../documents';
import { bagsOf, onBothSides, type Bag, type Sides } from './bags';
import { Band } from './band';
import { alignByTime } from './by-time';
import { backgroundOf, linkEvidence } from './evidence';
import { alignInOrder } from './in-order';
import { learnLexicon, type Lexicon } from './lexicon';
import { pairOf, type AlignedDocument, type Link, type TextDocument } from './links';
import { pairDocuments, type Pairing } from './pair-documents';
import { matchBySimilarity, weighTerms } from './similarity';

export interface AlignOptions {
  languages: Languages;
  /** Learnt from any parallel corpus of the two languages. */
  lexicon?: Lexicon;
  pairing?: Pairing;
  /** The documents tell the same story, but not sentence by sentence. */
  comparable?: boolean;
  /** Links with a lower score are dropped. */
  threshold?: number;
}

export interface Alignment {
  documents: AlignedDocument[];
  /** The names of documents that found no partner. */
  unpaired: Sides<string[]>;
}

export const DEFAULT_THRESHOLDS = { inOrder: 0.85, comparable: 0.15 };

/** Each round after the first also has a word list learnt from the links of the round before. */
const ROUNDS = 3;

function lengthRatioOf(pairs: readonly SentencePair[]): number | undefined {
  const letters = onBothSides((side) => sum(pairs.map((pair) => lengthInLetters(pair[side]))));
  return pairs.length > 0 ? letters.target / letters.source : undefined;
}

/** 1 until one sentence is a quarter longer than the other. Beyond that it probably says more. */
function lengthAgreement(a: number, b: number): number {
  return Math.min(1, (1.25 * Math.min(a, b)) / Math.max(a, b, 1)) ** 2;
}

function linksByTime({ source, target }: Sides<TextDocument>): Link[] | undefined {
  if (!source.times || !target.times) return undefined;
  const times = { source: source.times, target: target.times };
  return alignByTime(times, { source: source.sentences, target: target.sentences });
}

/** Gives the function that links the sentences of two paired documents, by what the whole collection shows. */
function sentenceLinker(
  sentences: Sides<readonly Bag[]>,
  lengthRatio: number | undefined,
  { comparable, threshold }: AlignOptions,
): (bags: Sides<Bag[]>, byTime?: Link[]) => Link[] {
  const background = backgroundOf(sentences, lengthRatio);
  const weights = weighTerms(sentences);
  const atLeast = (usual: number, links: Link[]): Link[] =>
    links.filter((link) => link.score >= (threshold ?? usual));

  return (bags, byTime) => {
    if (byTime) return atLeast(0, byTime);
    if (!comparable) {
      const sizes = onBothSides((side) => bags[side].length);
      const anchors = matchBySimilarity(bags, weights, DEFAULT_THRESHOLDS.comparable);
      return atLeast(
        DEFAULT_THRESHOLDS.inOrder,
        alignInOrder(new Band(sizes, anchors), linkEvidence(bags, background)),
      );
    }
    const withLengths = (similarity: number, i: number, j: number): number =>
      similarity * lengthAgreement(bags.source[i].length * background.lengthRatio, bags.target[j].length);
    return matchBySimilarity(bags, weights, threshold ?? DEFAULT_THRESHOLDS.comparable, withLengths).map(
      (match) => ({
        ...onBothSides((side) => ({ start: match[side], end: match[side] + 1 })),
        score: match.score,
      }),
    );
  };
}

/** `pace` is awaited after each document, with the share of the work that is done. */
export async function align(
  documents: Sides<readonly TextDocument[]>,
  options: AlignOptions,
  pace?: (fraction: number) => Promise<void>,
): Promise<Alignment> {
  const { languages, lexicon, pairing = 'auto' } = options;
  let aligned: AlignedDocument[] = [];
  // These owe nothing to the word list, so they are found once for each pair of documents.
  const timed = new Map<string, Link[] | undefined>();
  for (const round of range(ROUNDS)) {
    const known = aligned.flatMap((found) => found.links.map((link) => pairOf(found, link)));
    const bags = bagsOf(documents, [...(lexicon ? [lexicon] : []), learnLexicon(known)]);
    const link = sentenceLinker(
      onBothSides((side) => bags[side].flat()),
      lengthRatioOf(known),
      options,
    );
    const matches = pairDocuments(documents, bags, languages, pairing);
    aligned = [];
    for (const match of matches) {
      const texts = onBothSides((side) => documents[side][match[side]]);
      const pair = `${match.source} ${match.target}`;
      if (!timed.has(pair)) timed.set(pair, linksByTime(texts));
      const paired = onBothSides((side) => bags[side][match[side]]);
      aligned.push({ ...texts, links: link(paired, timed.get(pair)) });
      await pace?.((round + aligned.length / matches.length) / ROUNDS);
    }
  }
  const unpaired = onBothSides((side) => {
    const paired = new Set(aligned.map((found) => found[side]));
    return documents[side].filter((text) => !paired.has(text)).map(({ name }) => name);
  });
  return { documents: aligned, unpaired };
}
