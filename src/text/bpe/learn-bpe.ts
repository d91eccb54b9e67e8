import type { Stream } from '../../base/collections';
import type { Tokeniser } from '../tokeniser';
import { chooseAlphabet, isAscii } from './alphabet';
import { BpeTokeniser, splitWords } from './bpe-tokeniser';
import { MergeLearner, type CountedWord } from './learn-merges';
import { roomForPieces } from './vocabulary';

/** The learner takes over a kilobyte for each distinct word, and the rarest words hardly change a merge. */
const MAX_WORDS = 150_000;

function commonest(counts: Map<string, number>): [word: string, count: number][] {
  const all = [...counts];
  return all.length > MAX_WORDS ? all.sort((a, b) => b[1] - a[1]).slice(0, MAX_WORDS) : all;
}

/** Words cut wherever a character has no entry: bytes never merge. */
function* mergeableRuns(words: readonly CountedWord[], alphabet: Set<string>): Generator<CountedWord> {
  for (const { symbols, count } of words) {
    const run: string[] = [];
    for (const symbol of symbols) {
      if (isAscii(symbol) || alphabet.has(symbol)) run.push(symbol);
      else if (run.length > 0) yield { symbols: run.splice(0), count };
    }
    yield { symbols: run, count };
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

  const words = commonest(counts).map(([word, count]) => ({ symbols: [...word], count }));
  const alphabet = chooseAlphabet(words, room);
  const learner = new MergeLearner(mergeableRuns(words, new Set(alphabet)));
  const merges = learner.mergeWhile(() => alphabet.length + learner.survivorCount < room);
  return new BpeTokeniser({
    kind: 'bpe',
    pieces: [...alphabet, ...learner.survivors()],
    merges,
    plainSource: true,
  });
}
