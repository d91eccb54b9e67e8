/** Segue's own contrastive JSONL: an item a line. */
import { z } from 'zod';
import { SET_FAMILIES, type ContrastiveSet } from '../../corpus/contrastive';
import { checked, type JsonObject } from '../json';
import { tagsOf, withoutPadding } from './found-set';

/** Trimmed, as in every other format: a model has never seen spaces around a sentence. */
const sentence = z.string().trim();
const sentences = z.array(sentence);
const itemSchema = z
  .object({
    sourceContext: sentences.default([]),
    targetContext: sentences.default([]),
    source: sentence,
    candidates: sentences,
    answer: z.number().int().min(0).nullable(),
    tags: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])).nullish(),
    classes: sentences.optional(),
    expected: z.string().optional(),
    reference: z.string().optional(),
    family: z.enum(SET_FAMILIES).optional(),
  })
  .refine(
    ({ candidates, expected, reference }) =>
      candidates.length >= 2 || (candidates.length === 0 && (expected ?? reference) !== undefined),
    'an item needs two candidates or more, or none and “expected”',
  )
  .refine(
    ({ answer, candidates }) => answer === null || answer < candidates.length,
    '“answer” counts from 0, and is past the last candidate',
  )
  .refine(
    ({ classes, candidates }) => !classes || classes.length === candidates.length,
    '“classes” needs one entry for each candidate',
  );

export function isSegueItem(record: JsonObject): boolean {
  return (
    'candidates' in record &&
    'source' in record &&
    !('source_context' in record || 'context' in record || 'label' in record)
  );
}

export function segueSet(
  name: string,
  records: { line?: number; value: JsonObject }[],
): Pick<ContrastiveSet, 'family' | 'items'> {
  const parsed = records.map(({ line, value }) =>
    checked(itemSchema, value, name, 'contrastive JSONL', line),
  );
  const items = parsed.map(({ family, ...item }) => ({
    ...item,
    ...withoutPadding(item.sourceContext, item.targetContext),
    tags: tagsOf(item.tags ?? {}),
  }));
  return { family: parsed[0]?.family ?? 'segue', items };
}
