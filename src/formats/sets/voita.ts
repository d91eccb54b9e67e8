/** Voita, Sennrich and Titov's consistency sets: groups of four sentences joined by `_eos`. */
import { z } from 'zod';
import type { ContrastiveItem } from '../../corpus/contrastive';
import { baseName } from '../input-file';
import { checked } from '../json';
import { sentencesOf, tagsOf } from './found-set';

const itemsSchema = z.array(
  z
    .object({
      src: z.string(),
      dst: z.array(z.string()).min(1),
      true_ind: z.number().int().min(0),
      ctx_dist: z.number().nullish(),
    })
    .refine((item) => item.true_ind < item.dst.length, '“true_ind” is past the last candidate'),
);

export function voitaPhenomenon(name: string): string | undefined {
  return /deixis|cohesion|ellipsis/i
    .exec(baseName(name))?.[0]
    .toLowerCase()
    .replace('cohesion', 'lexical cohesion');
}

export function voitaItems(name: string, value: unknown): ContrastiveItem[] {
  const phenomenon = voitaPhenomenon(name);
  return checked(itemsSchema, value, name, 'Voita').map(
    ({ src, dst, true_ind: answer, ctx_dist: distance }) => {
      const sources = sentencesOf(src);
      const targets = dst.map((text) => sentencesOf(text));
      return {
        sourceContext: sources.slice(0, -1),
        targetContext: targets[answer].slice(0, -1),
        source: sources[sources.length - 1],
        candidates: targets.map((sentences) => sentences[sentences.length - 1]),
        answer,
        // The ellipsis sets have the key, but the official script gives it no meaning there.
        tags: tagsOf({ phenomenon, distance: phenomenon === 'ellipsis' ? undefined : distance }),
      };
    },
  );
}
