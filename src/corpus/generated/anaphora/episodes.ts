/** An episode: a sentence that brings in a thing, any asides, and a sentence that calls the thing "it". */
import { range } from '../../../base/collections';
import type { Random } from '../../../base/random';
import type { ContrastiveItem } from '../../contrastive';
import type { SentencePair } from '../../documents';
import { capitalise, contextOf } from '../generator';
import { GENDERS, KINDS, PEOPLE, PLACES, THINGS, type Gender, type Kind, type Noun } from './nouns';
import { ADJECTIVES, ADVERBS, ASIDES, NAMES, PREDICATES, VERBS, WEATHER } from './phrases';
import type { Phrase, Predicate } from './phrases';
import { both, CLASSES, forPerson, I, inPlace, IT, nounPhrase } from './sentences';
import { pronounFor, pronounSentence, sentence } from './sentences';

/** How often each complication occurs. */
export interface Difficulty {
  /** A person of another gender, as the subject or after "for". */
  person: number;
  /** A thing of another gender, joined by "and", that the pronoun's verb rules out. */
  rival: number;
  /** The kinds that rivalry is between. */
  rivalKinds: readonly Kind[];
  place: number;
  adjective: number;
  adverb: number;
  /** Among asides. */
  weather: number;
}

export const DIFFICULTIES = {
  standard: {
    person: 0.3,
    rival: 0.1,
    rivalKinds: ['food', 'device'],
    place: 0,
    adjective: 0,
    adverb: 0,
    weather: 0,
  },
  hard: { person: 0.6, rival: 0.7, rivalKinds: KINDS, place: 0.4, adjective: 0.5, adverb: 0.4, weather: 0.3 },
} satisfies Record<string, Difficulty>;

/** Everything about an episode but the gender of its thing, so that it can be told once for each. */
export interface Episode {
  opening(gender: Gender): SentencePair;
  asides: SentencePair[];
  predicate: Predicate;
  agent: Phrase;
  /** What rules out the other nouns of the opening. */
  distractor: 'none' | 'syntax' | 'verb';
}

function drawAgent(random: Random): Phrase {
  const name = random.pick(NAMES);
  return random.next() < 0.4 ? I : { english: name, german: name };
}

export function drawAside(random: Random, difficulty: Difficulty): SentencePair {
  return random.next() < difficulty.weather
    ? sentence({ subject: IT, verb: random.pick(WEATHER) })
    : sentence({ subject: drawAgent(random), verb: random.pick(ASIDES) });
}

/** Draws a noun for each gender of the antecedent: of that gender, or `shift` genders further on. */
function drawNoun(random: Random, nouns: Record<Gender, Noun[]>, shift: number): (gender: Gender) => Noun {
  const drawn = GENDERS.map((gender) => random.pick(nouns[gender]));
  return (gender) => drawn[(GENDERS.indexOf(gender) + shift) % GENDERS.length];
}

/** Kinds in proportion to their nouns, so that every noun is about equally common. */
function drawKind(random: Random, kinds: readonly Kind[]): Kind {
  return kinds[random.weighted(kinds.map((kind) => THINGS[kind].neuter.length))];
}

export function drawEpisode(random: Random, difficulty: Difficulty, distance: number): Episode {
  const happens = (chance: number): boolean => random.next() < chance;
  const drawDistractor = (nouns: Record<Gender, Noun[]>): ((gender: Gender) => Noun) =>
    drawNoun(random, nouns, 1 + random.below(2));
  const drawThing = (noun: (gender: Gender) => Noun): ((gender: Gender) => Phrase) => {
    const adjective = happens(difficulty.adjective) ? random.pick(ADJECTIVES) : undefined;
    const determination = { definite: happens(0.3), adjective };
    return (gender) => nounPhrase(noun(gender), 'accusative', determination);
  };

  const hasRival = happens(difficulty.rival);
  const kind = drawKind(random, hasRival ? difficulty.rivalKinds : KINDS);
  const predicate = random.pick(
    PREDICATES.filter(({ fits, rulesOut }) => fits.includes(kind) && (!hasRival || rulesOut.length > 0)),
  );
  const rivalKinds = predicate.rulesOut.filter((other) => difficulty.rivalKinds.includes(other));
  const rivalKind = hasRival ? drawKind(random, rivalKinds) : undefined;
  const verb = random.pick(
    VERBS.filter(({ fits }) => fits.includes(kind) && fits.includes(rivalKind ?? kind)),
  );

  const thing = drawThing(drawNoun(random, THINGS[kind], 0));
  const rival = rivalKind && drawThing(drawDistractor(THINGS[rivalKind]));
  const rivalFirst = happens(0.5);
  const person = happens(difficulty.person) ? drawDistractor(PEOPLE) : undefined;
  const personIsSubject = happens(0.5);
  // A village can be small or beautiful too, so a place goes only with a predicate that rules it out.
  const place =
    predicate.rulesOut.length > 0 && happens(difficulty.place) ? drawDistractor(PLACES) : undefined;
  const adverb = happens(difficulty.adverb) ? random.pick(ADVERBS) : undefined;
  const agent = drawAgent(random);

  function opening(gender: Gender): SentencePair {
    const things = rival ? [thing(gender), rival(gender)] : [thing(gender)];
    return sentence({
      adverb,
      subject:
        person && personIsSubject ? nounPhrase(person(gender), 'nominative', { definite: true }) : agent,
      verb,
      object: (rivalFirst ? things.reverse() : things).reduce(both),
      beneficiary: person && !personIsSubject ? forPerson(person(gender)) : undefined,
      place: place && inPlace(place(gender)),
    });
  }

  const asides = range(distance - 1).map(() => drawAside(random, difficulty));
  const distractor = rival || place ? 'verb' : person ? 'syntax' : 'none';
  return { opening, asides, predicate, agent, distractor };
}

export function tell(episode: Episode, gender: Gender): SentencePair[] {
  return [
    episode.opening(gender),
    ...episode.asides,
    pronounSentence(episode.predicate, episode.agent, gender),
  ];
}

export function itemOf(episode: Episode, gender: Gender, before: readonly SentencePair[]): ContrastiveItem {
  const { predicate, agent, asides, distractor } = episode;
  const versions = GENDERS.map((other) => pronounSentence(predicate, agent, other));
  const answer = GENDERS.indexOf(gender);
  const pronoun = pronounFor(predicate, gender);
  return {
    ...contextOf([...before, episode.opening(gender), ...asides]),
    source: versions[answer].source,
    candidates: versions.map((version) => version.target),
    answer,
    classes: [...CLASSES],
    expected: predicate.pronoun === 'subject' ? capitalise(pronoun) : pronoun,
    tags: { class: CLASSES[answer], distance: String(asides.length + 1), distractor },
  };
}
