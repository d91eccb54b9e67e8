/** ContraCAT's templates: three lines an item (er, sie, es), and the answer in `genders.txt`. */
import { fileError } from '../../base/errors';
import type { ContrastiveItem } from '../../corpus/contrastive';
import { excerpt } from '../wording';
import { tagsOf } from './found-set';

const GENDERS = 'mfn';
const PRONOUNS = ['er', 'sie', 'es'];
export const CONTRACAT_CANDIDATES = 3;

/** One letter is the answer. The priors have none: their two letters are the subject's and the object's gender. */
export function withGenders(
  items: ContrastiveItem[],
  name: string,
  genders: string[] | undefined,
): ContrastiveItem[] {
  return items.map((item, at) => {
    const letters = genders?.[at * CONTRACAT_CANDIDATES].trim().toLowerCase() ?? '';
    if (genders && !/^[mfn]{1,2}$/.test(letters))
      throw fileError(name, at * CONTRACAT_CANDIDATES + 1, `${excerpt(letters)} is not a gender: m, f or n.`);
    const [first, second] = [...letters].map((letter) => GENDERS.indexOf(letter));
    const isScored = letters.length === 1;
    const tags = isScored
      ? { class: PRONOUNS[first] }
      : { subject: PRONOUNS[first], object: PRONOUNS[second] };
    return {
      ...item,
      answer: isScored ? first : null,
      classes: PRONOUNS,
      tags: tagsOf({ phenomenon: 'anaphora', ...tags }),
    };
  });
}
