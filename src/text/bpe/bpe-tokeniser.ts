/** The default tokeniser: one BPE for both languages, which gives back exactly the text it was given. */
import { z } from 'zod';
import { cached } from '../cached';
import type { Tokeniser } from '../tokeniser';
import { CURLY_QUOTES } from '../typography';
import type { Merge } from './learn-merges';
import { MergeTable } from './merge-table';
import { SPECIAL, Vocabulary } from './vocabulary';

const symbol = z.string().min(1);

export const bpeSchema = z.object({
  kind: z.literal('bpe'),
  /** The symbols that have an id, in order. */
  pieces: z.array(symbol),
  merges: z.array(z.tuple([symbol, symbol]).readonly()),
  /** Its model was trained on sources made plain. */
  plainSource: z.literal(true).optional(),
});
export type BpeJson = z.infer<typeof bpeSchema>;

/** Runs are capped, so that text without spaces costs linear time. */
const WORD = / ?(?:[\p{L}\p{M}]{1,40}|\p{N}{1,40}|[^ \p{L}\p{M}\p{N}]{1,40})| /gu;

/**
 * Runs of letters, of digits and of other marks, each with the space before it. The first gets a space too, and
 * so the same tokens as anywhere else: "Hi, you" → " Hi" "," " you".
 */
export function splitWords(text: string): string[] {
  return text === '' ? [] : (` ${text}`.match(WORD) ?? []);
}

/** A symbol that was only a step towards longer ones has no id, and falls apart again. */
export function wordEncoder(
  merges: readonly Merge[],
  vocabulary: Vocabulary,
  symbolsOf: (word: string) => string[],
): (word: string) => number[] {
  const table = new MergeTable(merges);
  return cached((word) =>
    table
      .apply(symbolsOf(word))
      .flatMap((symbol) => table.breakDown(symbol, (part) => vocabulary.has(part)))
      .flatMap((piece) => vocabulary.spell(piece))
      // A copy has no spare capacity for the cache to keep.
      .slice(),
  );
}

export class BpeTokeniser implements Tokeniser {
  readonly special = SPECIAL;
  readonly size: number;
  readonly curlySource: string[];
  private readonly vocabulary: Vocabulary;
  private readonly encodeWord: (word: string) => number[];

  constructor(private readonly json: BpeJson) {
    this.vocabulary = new Vocabulary(json.pieces);
    this.size = this.vocabulary.size;
    this.curlySource = json.plainSource ? [] : CURLY_QUOTES.filter((form) => this.vocabulary.has(form));
    this.encodeWord = wordEncoder(json.merges, this.vocabulary, (word) => [...word]);
  }

  encode(text: string): number[] {
    const ids: number[] = [];
    for (const word of splitWords(text)) for (const id of this.encodeWord(word)) ids.push(id);
    return ids;
  }

  decode(ids: readonly number[]): string {
    return this.vocabulary.join(ids).replace(/^ /, '');
  }

  piece(id: number): string {
    return this.vocabulary.label(id);
  }

  toJSON(): BpeJson {
    return this.json;
  }
}
