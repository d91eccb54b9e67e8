/** DiscEvalMT: numbered blocks of pairs, in which every text is [previous, current]. */
import { z } from 'zod';
import type { ContrastiveItem } from '../../corpus/contrastive';
import { checked } from '../json';
import { tagsOf } from './found-set';

const text = z.array(z.string().trim()).min(1);
const pair = z
  .object({
    correct: text.optional(),
    'semi-correct': text.optional(),
    incorrect: text,
    type: z.string().optional(),
  })
  .refine((entry) => entry.correct ?? entry['semi-correct'], 'it needs “correct” or “semi-correct”');
const blocks = <T extends z.ZodType>(block: T): z.ZodRecord<z.ZodString, T> =>
  z.record(z.string().regex(/^\d+$/), block);
const anaphoraSchema = blocks(z.object({ src: text, trg: z.array(pair) }));
const lexicalSchema = blocks(
  z.object({ type: z.string().optional(), examples: z.array(z.object({ src: text, trg: pair })) }),
);

function itemOf(
  source: string[],
  entry: z.infer<typeof pair>,
  tags: Record<string, string | undefined>,
): ContrastiveItem {
  const right = entry.correct ?? entry['semi-correct'] ?? [];
  return {
    sourceContext: source.slice(0, -1),
    targetContext: right.slice(0, -1),
    source: source[source.length - 1],
    candidates: [right[right.length - 1], entry.incorrect[entry.incorrect.length - 1]],
    answer: 0,
    tags: tagsOf(tags),
  };
}

/** A wrong candidate has the other gender and the same number. */
const otherGender = (type: string): string => (type.startsWith('m') ? 'f' : 'm') + type.slice(1);

/** Keys that are whole numbers come out of `Object.entries` in numeric order, which is the order of the scores. */
export function discevalmtAnaphoraItems(name: string, value: unknown): ContrastiveItem[] {
  return Object.entries(checked(anaphoraSchema, value, name, 'DiscEvalMT')).flatMap(([block, { src, trg }]) =>
    trg.map((entry) => {
      const { type } = entry;
      const correctness = entry.correct ? 'correct' : 'semi-correct';
      const item = itemOf(src, entry, {
        phenomenon: 'anaphora',
        class: type,
        type,
        correctness,
        distance: '1',
        block,
      });
      return type && /^[mf]\./.test(type) ? { ...item, classes: [type, otherGender(type)] } : item;
    }),
  );
}

export function discevalmtLexicalItems(name: string, value: unknown): ContrastiveItem[] {
  return Object.entries(checked(lexicalSchema, value, name, 'DiscEvalMT')).flatMap(
    ([block, { type, examples }]) =>
      examples.map(({ src, trg }) =>
        itemOf(src, trg, { phenomenon: 'lexical choice', type, distance: '1', block }),
      ),
  );
}
