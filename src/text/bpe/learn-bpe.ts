import type { Stream } from '../../base/collections';
import type { Tokeniser } from '../tokeniser';
import { chooseAlphabet, isAscii } from './alphabet';
import { BpeTokeniser, splitWords } from './bpe-tokeniser';
import { MergeLearner, type CountedWord, type Merge } from './learn-merges';
import { roomForPieces } from './vocabulary';

/** Words as characters, cut wherever a character has no entry: bytes never merge. */
function* mergeableRuns(counts: Map<string, number>, alphabet: Set<string>): Generator<CountedWord> {
  for (const [word, count] of counts) {
    const symbols: string[] = [];
    for (const character of word) {
      if (isAscii(character) || alphabet.has(character)) symbols.push(character);
      else if (symbols.length > 0) yield { symbols: symbols.splice(0), count };
    }
    yield { symbols, count };
  }
}

/**
 * Learns a tokeniser of at most `vocabularySize` entries. Only pieces that the training text still uses get an
 * entry ("lam" does not, once it is always "lamp"), so a small vocabulary holds many more whole words.
 */
export async function learnBpe(sentences: Stream<string>, vocabularySize: number): Promise<Tokeniser> {
  const room = roomForPieces(vocabularySize);
  const counts = new Map<string, number>();
  for await (const sentence of sentences)
    for (const word of splitWords(sentence)) counts.set(word, (counts.get(word) ?? 0) + 1);

  const alphabet = chooseAlphabet(counts, room);
  const learner = new MergeLearner(mergeableRuns(counts, new Set(alphabet)));
  const merges: Merge[] = [];
  while (alphabet.length + learner.survivorCount < room) {
    const merge = learner.next();
    if (!merge) break;
    merges.push(merge);
  }
  return new BpeTokeniser({ kind: 'bpe', pieces: [...alphabet, ...learner.survivors()], merges });
}
