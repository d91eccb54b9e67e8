/** The default tokeniser: one BPE for both languages, which gives back exactly the text it was given. */
import { z } from 'zod';
import { cached } from '../cached';
import type { Tokeniser } from '../tokeniser';
import { MergeTable } from './merge-table';
import { SPECIAL, Vocabulary } from './vocabulary';

const symbol = z.string().min(1);

export const bpeSchema = z.object({
  kind: z.literal('bpe'),
  /** The symbols that have an id, in order. */
  pieces: z.array(symbol),
  merges: z.array(z.tuple([symbol, symbol]).readonly()),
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

export class BpeTokeniser implements Tokeniser {
  readonly special = SPECIAL;
  readonly size: number;
  private readonly vocabulary: Vocabulary;
  private readonly table: MergeTable;
  private readonly encodeWord = cached((word) =>
    this.table.apply([...word]).flatMap((piece) => this.idsOf(piece)),
  );

  constructor(private readonly json: BpeJson) {
    this.vocabulary = new Vocabulary(json.pieces);
    this.table = new MergeTable(json.merges);
    this.size = this.vocabulary.size;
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

  /** A symbol that was only a step towards longer ones has no id, and falls apart again. */
  private idsOf(piece: string): number[] {
    const parents = this.vocabulary.has(piece) ? undefined : this.table.parentsOf(piece);
    return parents ? parents.flatMap((parent) => this.idsOf(parent)) : this.vocabulary.spell(piece);
  }
}
