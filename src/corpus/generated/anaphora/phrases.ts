/** The verbs and adjectives of the English-German grammar, and the kinds of thing that each makes sense of. */
import { KINDS, type Kind } from './nouns';

export interface Phrase {
  english: string;
  german: string;
}

/** In the simple past, where German "ich" and "er" take the same form. */
export interface Verb extends Phrase {
  fits: readonly Kind[];
}

export interface Predicate extends Verb {
  /** "It was old" or "I sold it". */
  pronoun: 'subject' | 'object';
  /** Kinds of which this cannot be said, and which can therefore stand beside the antecedent. */
  rulesOut: readonly Kind[];
}

export const GOODS = KINDS.filter((kind) => kind !== 'reading');
const DURABLES = GOODS.filter((kind) => kind !== 'food');

export const BOUGHT: Verb = { english: 'bought', german: 'kaufte', fits: GOODS };

export const VERBS: Verb[] = [
  BOUGHT,
  { english: 'found', german: 'fand', fits: KINDS },
  { english: 'got', german: 'bekam', fits: KINDS },
  { english: 'chose', german: 'wählte', fits: KINDS },
  { english: 'ordered', german: 'bestellte', fits: GOODS.filter((kind) => kind !== 'animal') },
  { english: 'fetched', german: 'holte', fits: KINDS.filter((kind) => kind !== 'vehicle') },
];

/** Entries are "english = german"; a leading "I" marks a verb whose object is the pronoun. */
function predicates(fits: readonly Kind[], rulesOut: readonly Kind[], ...entries: string[]): Predicate[] {
  return entries.map((entry) => {
    const [english, german] = entry.replace(/^I /, '').split(' = ');
    return { english, german, fits, rulesOut, pronoun: entry.startsWith('I ') ? 'object' : 'subject' };
  });
}

export const [WAS_EXPENSIVE] = predicates(GOODS, [], 'was expensive = war teuer');

export const PREDICATES: Predicate[] = [
  WAS_EXPENSIVE,
  ...predicates(GOODS, [], 'was cheap = war billig', 'was big = war groß', 'was small = war klein'),
  ...predicates(KINDS, [], 'I liked = mochte'),
  ...predicates(DURABLES, [], 'was heavy = war schwer', 'I sold = verkaufte'),
  ...predicates([...DURABLES, 'reading'], [], 'was beautiful = war schön', 'I kept = behielt'),
  ...predicates(['reading'], [], 'was long = war lang', 'was boring = war langweilig'),
  ...predicates(
    ['food'],
    ['device', 'clothing', 'furniture', 'vehicle', 'reading'],
    'was delicious = war lecker',
    'tasted good = schmeckte gut',
    'I ate = aß',
  ),
  ...predicates(
    ['device'],
    ['food', 'animal'],
    'was faulty = war defekt',
    'worked well = funktionierte gut',
    'I repaired = reparierte',
  ),
  ...predicates(
    ['clothing'],
    ['food', 'animal', 'reading'],
    'fitted well = passte gut',
    'was too tight = war zu eng',
    'I wore = trug',
  ),
  ...predicates(['furniture'], ['food', 'reading'], 'creaked = knarrte', 'I assembled = montierte'),
  ...predicates(
    ['vehicle'],
    ['food', 'clothing', 'furniture', 'container'],
    'was fast = war schnell',
    'I steered = steuerte',
  ),
  ...predicates(
    ['reading'],
    ['food', 'clothing', 'furniture', 'animal'],
    'was well written = war gut geschrieben',
    'I read = las',
    'I translated = übersetzte',
  ),
  ...predicates(
    ['animal'],
    ['clothing', 'device', 'furniture', 'reading', 'container'],
    'was hungry = war hungrig',
    'slept = schlief',
    'I fed = fütterte',
  ),
  ...predicates(['container'], ['food', 'clothing', 'animal'], 'was empty = war leer', 'I filled = füllte'),
];

function phrases(...entries: string[]): Phrase[] {
  return entries.map((entry) => {
    const [english, german] = entry.split(' = ');
    return { english, german };
  });
}

export const NAMES = ['Anna', 'Paul', 'Maria', 'Tom'];

/** Said of a person, in a sentence that holds nothing for "it" to refer to. */
export const ASIDES = phrases(
  'was happy = war glücklich',
  'was tired = war müde',
  'was curious = war neugierig',
  'smiled = lächelte',
  'laughed = lachte',
  'waited = wartete',
  'nodded = nickte',
);

/** An "it" that refers to nothing, and is always "es". */
export const WEATHER = phrases('rained = regnete', 'snowed = schneite', 'was late = war spät');

export const ADVERBS = phrases('yesterday = gestern', 'today = heute', 'then = dann', 'later = später');

/** German stems, to be declined. Each can be said of any thing, and contradicts no predicate. */
export const ADJECTIVES = phrases(
  'new = neu',
  'unusual = ungewöhnlich',
  'ordinary = gewöhnlich',
  'French = französisch',
  'Italian = italienisch',
  'strange = seltsam',
);
