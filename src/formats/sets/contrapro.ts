/** ContraPro, and the English-French pronoun set, which has the same JSON. */
import { z } from 'zod';
import type { ContrastiveItem } from '../../corpus/contrastive';
import { checked } from '../json';
import { tagsOf } from './found-set';

const itemsSchema = z.array(
  z.object({
    'src segment': z.string(),
    'ref segment': z.string(),
    'src pronoun': z.string().trim(),
    'ref pronoun': z.string().trim(),
    'ante distance': z.number().nullish(),
    intrasegmental: z.boolean().nullish(),
    errors: z.array(z.object({ contrastive: z.string(), replacement: z.string().nullish() })).min(1),
  }),
);

/** As the official script groups them. */
export function distanceTag(distance: number | null | undefined): string | undefined {
  return typeof distance !== 'number' ? undefined : distance > 3 ? '>3' : String(distance);
}

/** Where "it" is an object, the masculine candidate has "ihn". */
function classOf(pronoun: string): string {
  return pronoun.toLowerCase().replace(/^ihn$/, 'er');
}

export function contraproItems(name: string, value: unknown): ContrastiveItem[] {
  return checked(itemsSchema, value, name, 'ContraPro').map((item) => {
    const pronoun = item['ref pronoun'].toLowerCase();
    const replacements = item.errors.flatMap(({ replacement }) => (replacement ? classOf(replacement) : []));
    return {
      sourceContext: [],
      targetContext: [],
      source: item['src segment'].trim(),
      candidates: [item['ref segment'], ...item.errors.map(({ contrastive }) => contrastive)].map((text) =>
        text.trim(),
      ),
      answer: 0,
      tags: tagsOf({
        phenomenon: 'anaphora',
        class: pronoun,
        pronouns: `${item['src pronoun'].toLowerCase()}:${pronoun}`,
        distance: distanceTag(item['ante distance']),
        intrasegmental: item.intrasegmental === undefined ? undefined : (item.intrasegmental ?? 'unknown'),
      }),
      ...(replacements.length === item.errors.length && { classes: [pronoun, ...replacements] }),
    };
  });
}

/** The English pronoun that each translates. */
const PRONOUNS = new Map(
  Object.entries({ er: 'it', sie: 'it', es: 'it', il: 'it', elle: 'it', ils: 'they', elles: 'they' }),
);

function pronounsIn(text: string): string[] {
  return (text.match(/\p{L}+/gu) ?? []).map(classOf).filter((word) => PRONOUNS.has(word));
}

/** The pronoun that `text` has and `other` lacks. */
function surplusPronoun(text: string, other: string): string | undefined {
  const rest = pronounsIn(text);
  for (const pronoun of pronounsIn(other)) if (rest.includes(pronoun)) rest.splice(rest.indexOf(pronoun), 1);
  return rest[0];
}

/** The text files carry no tags, but the pronoun under test is the one in which the candidates differ. */
export function withPronounTags(item: ContrastiveItem): ContrastiveItem {
  const [right, ...wrong] = item.candidates;
  const pronoun = wrong.map((text) => surplusPronoun(right, text)).find(Boolean);
  if (!pronoun) return item;
  const others = wrong.map((text) => (text === right ? pronoun : surplusPronoun(text, right)));
  return {
    ...item,
    tags: {
      ...item.tags,
      phenomenon: 'anaphora',
      class: pronoun,
      pronouns: `${PRONOUNS.get(pronoun)}:${pronoun}`,
    },
    ...(others.every((other) => other !== undefined) && { classes: [pronoun, ...others] }),
  };
}
