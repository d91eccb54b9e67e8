/** English and German sentences from their parts: articles, adjective endings and word order. */
import type { SentencePair } from '../../documents';
import { capitalise } from '../generator';
import { GENDERS, type Gender, type Noun } from './nouns';
import type { Phrase, Predicate } from './phrases';

type Case = 'nominative' | 'accusative';
/** Masculine, feminine, neuter. */
type Forms = Record<Case, [string, string, string]>;

const DEFINITE: Forms = { nominative: ['der', 'die', 'das'], accusative: ['den', 'die', 'das'] };
const INDEFINITE: Forms = { nominative: ['ein', 'eine', 'ein'], accusative: ['einen', 'eine', 'ein'] };
const WEAK_ENDINGS: Forms = { nominative: ['e', 'e', 'e'], accusative: ['en', 'e', 'e'] };
const MIXED_ENDINGS: Forms = { nominative: ['er', 'e', 'es'], accusative: ['en', 'e', 'es'] };
const PRONOUNS: Forms = { nominative: ['er', 'sie', 'es'], accusative: ['ihn', 'sie', 'es'] };

export const CLASSES = PRONOUNS.nominative;
export const I: Phrase = { english: 'I', german: 'ich' };
export const IT: Phrase = { english: 'it', german: 'es' };

export interface Determination {
  definite: boolean;
  adjective?: Phrase;
}

export function nounPhrase(noun: Noun, role: Case, { definite, adjective }: Determination): Phrase {
  const form = (forms: Forms): string => forms[role][GENDERS.indexOf(noun.gender)];
  const english = adjective ? `${adjective.english} ${noun.english}` : noun.english;
  const declined = adjective ? `${adjective.german}${form(definite ? WEAK_ENDINGS : MIXED_ENDINGS)} ` : '';
  const indefinite = /^(?!uni)[aeiou]/i.test(english) ? 'an' : 'a';
  return {
    english: `${definite ? 'the' : indefinite} ${english}`,
    german: `${form(definite ? DEFINITE : INDEFINITE)} ${declined}${noun.german}`,
  };
}

export function forPerson(person: Noun): Phrase {
  const { english, german } = nounPhrase(person, 'accusative', { definite: true });
  return { english: `for ${english}`, german: `für ${german}` };
}

export function inPlace({ english, german, gender }: Noun): Phrase {
  return { english: `in the ${english}`, german: `${gender === 'feminine' ? 'in der' : 'im'} ${german}` };
}

export function both(first: Phrase, second: Phrase): Phrase {
  return {
    english: `${first.english} and ${second.english}`,
    german: `${first.german} und ${second.german}`,
  };
}

export interface Clause {
  adverb?: Phrase;
  subject: Phrase;
  verb: Phrase;
  object?: Phrase;
  beneficiary?: Phrase;
  place?: Phrase;
}

/** German keeps its verb second, and puts the place before the object. */
export function sentence({ adverb, subject, verb, object, beneficiary, place }: Clause): SentencePair {
  const write = (language: keyof Phrase, parts: (Phrase | undefined)[]): string =>
    `${capitalise(parts.flatMap((part) => part?.[language] ?? []).join(' '))}.`;
  const opening = adverb ? [adverb, verb, subject] : [subject, verb];
  return {
    source: write('english', [adverb, subject, verb, object, beneficiary, place]),
    target: write('german', [...opening, place, object, beneficiary]),
  };
}

export function pronounFor(predicate: Predicate, gender: Gender): string {
  return PRONOUNS[predicate.pronoun === 'subject' ? 'nominative' : 'accusative'][GENDERS.indexOf(gender)];
}

/** "It was old", or with an `agent`, "Anna sold it". */
export function pronounSentence(predicate: Predicate, agent: Phrase, gender: Gender): SentencePair {
  const it = { english: 'it', german: pronounFor(predicate, gender) };
  return predicate.pronoun === 'subject'
    ? sentence({ subject: it, verb: predicate })
    : sentence({ subject: agent, verb: predicate, object: it });
}
