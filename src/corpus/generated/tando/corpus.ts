/** Basque to Spanish, after the two contrastive designs of TANDO (section 3.2). */
import { z } from 'zod';
import { range, sum } from '../../../base/collections';
import { Random } from '../../../base/random';
import type { ContrastiveItem, ContrastiveSet } from '../../contrastive';
import type { Document, SentencePair, Split } from '../../documents';
import { commonOptions, contextOf, distancesOption, documentsOption } from '../generator';
import { drawDocuments, drawMirrored, MAX_DISTANCE, type GeneratedCorpus } from '../generator';
import { DOMAINS, type Domain } from './lexicon';
import { address, deed, description, introduction, neutral, type Versions } from './sentences';

export const tandoOptionsSchema = z.strictObject({
  ...commonOptions,
  documents: documentsOption.default(6_000),
  /** In each of the three sets, rounded up to whole pairs. */
  items: z.number().int().min(2).max(1_200).default(300),
  distances: distancesOption.default([63, 20, 10, 5, 2]),
  /** The share of people in training who are made masculine; the rest are balanced. */
  masculineSkew: z.number().min(0).max(1).default(0),
});

interface Design {
  set: string;
  phenomenon: 'gender' | 'register';
  /** The sentence that holds the cue, and the one that needs it. */
  draw(random: Random, domain: Domain): { cue: Versions; current: Versions };
}

const CLASSES = { gender: ['masculine', 'feminine'], register: ['informal', 'formal'] };

const DESIGNS: Design[] = [
  {
    set: 'gdr-src-tgt',
    phenomenon: 'gender',
    draw: (random, domain) => ({
      cue: introduction(random, domain),
      current: random.next() < 0.5 ? deed(random, domain) : description(random, domain, 'third'),
    }),
  },
  {
    set: 'coh-tgt-gender',
    phenomenon: 'gender',
    draw(random, domain) {
      const subject = random.next() < 0.7 ? 'I' : 'we';
      return { cue: description(random, domain, subject), current: description(random, domain, subject) };
    },
  },
  {
    set: 'coh-tgt-register',
    phenomenon: 'register',
    draw: (random, domain) => ({ cue: address(random, domain), current: address(random, domain) }),
  },
];

const NEUTRAL_OPENING = 0.3;
const SECOND_EPISODE = 0.5;

/** The cue, neutral sentences and the current one: once for each class. */
function drawEpisode(random: Random, design: Design, domain: Domain, distance: number): SentencePair[][] {
  const { cue, current } = design.draw(random, domain);
  if (cue[0].source === current[0].source) return drawEpisode(random, design, domain, distance);
  const between = range(distance - 1).map(() => neutral(random, domain));
  return [0, 1].map((version) => [cue[version], ...between, current[version]]);
}

/** The distance found at a point between 0 and 1 of the distribution, so that a set follows it closely. */
function distanceAt(point: number, weights: readonly number[]): number {
  let rest = point * sum(weights);
  return 1 + weights.findIndex((weight) => (rest -= weight) < 0);
}

export function generateTando(options: z.infer<typeof tandoOptionsSchema>): GeneratedCorpus {
  const random = new Random(options.seed);

  function nextPassage(design: Design, domain: Domain, skew: number): SentencePair[] {
    const versions = drawEpisode(random, design, domain, 1 + random.weighted(options.distances));
    return design.phenomenon === 'gender' && random.next() < skew ? versions[0] : random.pick(versions);
  }

  /** What precedes an episode: often one of another design, whose cue is about somebody else. */
  function nextOpening(design: Design, domain: Domain, skew: number): SentencePair[] {
    const other = random.pick(DESIGNS.filter((candidate) => candidate !== design));
    const pairs = random.next() < NEUTRAL_OPENING ? [neutral(random, domain)] : [];
    return random.next() < SECOND_EPISODE ? [...pairs, ...nextPassage(other, domain, skew)] : pairs;
  }

  function nextDocument(split: Split): Pick<Document, 'pairs' | 'domain'> {
    const skew = split === 'train' ? options.masculineSkew : 0;
    const [design, domain] = [random.pick(DESIGNS), random.pick(DOMAINS)];
    const pairs = [...nextOpening(design, domain, skew), ...nextPassage(design, domain, skew)];
    return { pairs, domain: domain.name };
  }

  function nextMirroredPair(design: Design, domain: Domain, distance: number): ContrastiveItem[] {
    const before = nextOpening(design, domain, 0);
    const versions = drawEpisode(random, design, domain, distance);
    const { phenomenon } = design;
    return versions.map((pairs, answer) => ({
      ...contextOf([...before, ...pairs.slice(0, distance)].slice(-MAX_DISTANCE)),
      source: pairs[distance].source,
      candidates: versions.map((version) => version[distance].target),
      answer,
      classes: [...CLASSES[phenomenon]],
      tags: {
        phenomenon,
        class: CLASSES[phenomenon][answer],
        domain: domain.name,
        distance: String(distance),
      },
    }));
  }

  const groups = Math.ceil(options.items / 2);
  const sets = DESIGNS.map((design): ContrastiveSet => {
    const items = drawMirrored(groups, (index) =>
      nextMirroredPair(
        design,
        DOMAINS[index % DOMAINS.length],
        distanceAt((index + 0.5) / groups, options.distances),
      ),
    );
    return { name: design.set, family: 'segue', items };
  });

  return {
    name: 'Basque-Spanish gender and register',
    languages: { source: 'eu', target: 'es' },
    description:
      `Synthetic text from a small grammar (seed ${options.seed}), which no native speaker has checked. ` +
      'Spanish needs a gender or a register that only an earlier sentence gives.',
    documents: drawDocuments(options, sets, nextDocument),
    sets,
  };
}
