/** CTXPRO: a word that the translation should hold. Source context comes in a text file, joined by `<eos>`. */
import { z } from 'zod';
import { fileError } from '../../base/errors';
import { plural } from '../../base/wording';
import type { ContrastiveItem } from '../../corpus/contrastive';
import type { InputFile } from '../input-file';
import { checked } from '../json';
import { readLines } from '../lines';
import { distanceTag } from './contrapro';
import { sentencesOf, tagsOf } from './found-set';

const itemsSchema = z.array(
  z.object({
    expected: z.string(),
    rule: z.string(),
    'src segment': z.string(),
    'ref segment': z.string(),
    'ante distance': z.number().nullish(),
  }),
);

function phenomenonOf(rule: string): string | undefined {
  if (rule.includes('FORM')) return 'formality';
  if (/FEM|MASC|NEUT/.test(rule)) return 'gender';
  return /^(DO|WILL|WOULD)\./.test(rule) ? 'auxiliary' : undefined;
}

export function ctxproItems(name: string, value: unknown): ContrastiveItem[] {
  return checked(itemsSchema, value, name, 'CTXPRO').map((item) => ({
    sourceContext: [],
    targetContext: [],
    source: item['src segment'].trim(),
    candidates: [],
    answer: null,
    tags: tagsOf({
      phenomenon: phenomenonOf(item.rule),
      rule: item.rule,
      distance: distanceTag(item['ante distance']),
    }),
    expected: item.expected,
    reference: item['ref segment'].trim(),
  }));
}

export async function withCtxproContext(
  name: string,
  items: ContrastiveItem[],
  input: InputFile,
): Promise<ContrastiveItem[]> {
  const lines = await readLines(input);
  while (lines.length > items.length && lines.at(-1)?.trim() === '') lines.pop();
  if (lines.length !== items.length)
    throw fileError(
      input.name,
      undefined,
      `it has ${plural(lines.length, 'line')}, but ${name} has ${plural(items.length, 'item')}. Each item needs one line.`,
    );
  return items.map((item, at) => ({
    ...item,
    sourceContext: sentencesOf(lines[at]).slice(0, -1).filter(Boolean),
  }));
}
