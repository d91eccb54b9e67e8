/** A tokeniser after the papers: Moses or jieba, then one BPE for both languages, learnt as subword-nmt learns it. */
import { z } from 'zod';
import type { Stream } from '../../base/collections';
import { chooseAlphabet } from '../bpe/alphabet';
import { bpeSchema, wordEncoder } from '../bpe/bpe-tokeniser';
import { END_OF_WORD, symbolsOf, WordCounter } from '../bpe/codes';
import { MergeLearner } from '../bpe/learn-merges';
import { roomForPieces, SPECIAL, Vocabulary } from '../bpe/vocabulary';
import { splitAtSpaces } from '../moses/rules';
import type { Side, Tokeniser } from '../tokeniser';
import { Preprocessor, preprocessorSchema } from './preprocessor';

/** In `pieces` and `merges` a space stands for the end of a word, so that the pieces join to tokenised text. */
export const paperSchema = bpeSchema.extend({
  kind: z.literal('paper'),
  source: preprocessorSchema,
  target: preprocessorSchema,
});
type PaperJson = z.infer<typeof paperSchema>;

/** Read twice: for casing, and then for words. */
export type TrainingText = () => Stream<Record<Side, string>>;

const SIDES = ['source', 'target'] as const;

const withSpace = (symbol: string): string => symbol.replace(new RegExp(`${END_OF_WORD}$`), ' ');

export function loadPaperTokeniser(json: PaperJson): Tokeniser {
  const preprocessors = {
    source: new Preprocessor(json.source),
    target: new Preprocessor(json.target),
  };
  const vocabulary = new Vocabulary(json.pieces);
  const encodeWord = wordEncoder(json.merges, vocabulary, (word) => symbolsOf(word).map(withSpace));
  return {
    size: vocabulary.size,
    special: SPECIAL,
    encode: (text, side) => preprocessors[side].prepare(text).flatMap(encodeWord),
    decode: (ids) => preprocessors.target.restore(splitAtSpaces(vocabulary.join(ids))),
    piece: (id) => vocabulary.label(id),
    toJSON: () => json,
  };
}

/** Teaches the preprocessors their casing, and counts the words that they then give. */
export async function countPreparedWords(
  text: TrainingText,
  preprocessors: Record<Side, Preprocessor>,
): Promise<WordCounter> {
  for await (const pair of text()) for (const side of SIDES) preprocessors[side].learnCasing(pair[side]);
  const counter = new WordCounter();
  for await (const pair of text())
    for (const side of SIDES) counter.add(preprocessors[side].prepare(pair[side]).join(' '));
  return counter;
}

export async function learnPaperTokeniser(
  text: TrainingText,
  vocabularySize: number,
  languages: Record<Side, string>,
): Promise<Tokeniser> {
  const room = roomForPieces(vocabularySize);
  const source = await Preprocessor.untrained(languages.source);
  const target = await Preprocessor.untrained(languages.target);
  const counter = await countPreparedWords(text, { source, target });
  const alphabet = chooseAlphabet(counter.words(), room);
  const learner = new MergeLearner(counter.words());
  const merges = learner.mergeWhile(() => alphabet.length + learner.survivorCount < room);
  return loadPaperTokeniser({
    kind: 'paper',
    pieces: [...alphabet, ...learner.survivors()].map(withSpace),
    merges: merges.map(([left, right]) => [left, withSpace(right)]),
    source: source.toJSON(),
    target: target.toJSON(),
  });
}
