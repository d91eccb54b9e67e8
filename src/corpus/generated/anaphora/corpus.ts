/** English to German: "it" is er, sie or es, by the gender of a noun in an earlier sentence. */
import { z } from 'zod';
import { Random } from '../../../base/random';
import type { ContrastiveSet } from '../../contrastive';
import type { SentencePair, Split } from '../../documents';
import { commonOptions, distancesOption, documentsOption, drawDocuments, drawMirrored } from '../generator';
import type { GeneratedCorpus } from '../generator';
import { DIFFICULTIES, drawAside, drawEpisode, itemOf, tell, type Episode } from './episodes';
import { GENDERS, NOUNS } from './nouns';

export const anaphoraOptionsSchema = z.strictObject({
  ...commonOptions,
  documents: documentsOption.default(6_000),
  /** Contrastive items, rounded up to whole triples. */
  items: z.number().int().min(3).max(6_000).default(600),
  distances: distancesOption.default([1]),
  /** The share of training antecedents that are given `skewTowards`; the rest are balanced. */
  genderSkew: z.number().min(0).max(1).default(0),
  skewTowards: z.enum(GENDERS).default('neuter'),
  difficulty: z.enum(['standard', 'hard']).default('standard'),
  /** The share of training passages with a second thing that only the verb rules out. The tests keep their own. */
  trainingRivals: z.number().min(0).max(1).optional(),
});

const SECOND_EPISODE = 0.4;
const CLOSING_ASIDE = 0.1;

export function generateAnaphora(options: z.infer<typeof anaphoraOptionsSchema>): GeneratedCorpus {
  const random = new Random(options.seed);
  const difficulty = DIFFICULTIES[options.difficulty];
  const inTraining = { ...difficulty, rival: options.trainingRivals ?? difficulty.rival };
  const nextEpisode = (split: Split): Episode =>
    drawEpisode(random, split === 'train' ? inTraining : difficulty, 1 + random.weighted(options.distances));

  function nextPassage(split: Split): SentencePair[] {
    const skew = split === 'train' ? options.genderSkew : 0;
    const pairs = tell(nextEpisode(split), random.next() < skew ? options.skewTowards : random.pick(GENDERS));
    return random.next() < CLOSING_ASIDE ? [...pairs, drawAside(random, difficulty)] : pairs;
  }

  function nextDocument(split: Split): { pairs: SentencePair[] } {
    const pairs = nextPassage(split);
    return { pairs: random.next() < SECOND_EPISODE ? [...pairs, ...nextPassage(split)] : pairs };
  }

  const items = drawMirrored(Math.ceil(options.items / GENDERS.length), () => {
    const before = random.next() < SECOND_EPISODE ? nextPassage('test') : [];
    const episode = nextEpisode('test');
    return GENDERS.map((gender) => itemOf(episode, gender, before));
  });
  const sets: ContrastiveSet[] = [{ name: 'anaphora', family: 'segue', items }];

  return {
    name: options.difficulty === 'hard' ? 'English-German anaphora, hard' : 'English-German anaphora',
    languages: { source: 'en', target: 'de' },
    description:
      `Synthetic text from a small grammar of ${NOUNS.length} nouns (seed ${options.seed}). ` +
      '"It" becomes er, sie or es, by the gender of a noun in an earlier sentence.',
    documents: drawDocuments(options, sets, nextDocument),
    sets,
  };
}
