/** Whether a full stop ends a sentence. The lists add to the tokeniser's, which stay as short as Moses's. */
import { baseLanguage } from './language';
import { isAbbreviation, prefixesFor } from './prefixes';

interface WordLists {
  /** Something always follows these. Those in lowercase also count with a capital. */
  leading: string;
  /** These can stand last in a sentence. */
  trailing: string;
  /** Words in their own right, but abbreviations before a number. */
  beforeNumbers: string;
  /** With a capital, these open a sentence and are not names. */
  openers: string;
}

const LISTS: Record<string, WordLists> = {
  en: {
    leading:
      'Mr Mrs Ms Mx Dr Drs Prof Mt Ft Rev Fr Gen Col Capt Cmdr Cpl Pvt Maj Adm Lt Sgt Det Insp Supt Sen Sens Rep Reps Gov Pres Hon Messrs v vs e.g i.e cf viz approx ca incl excl esp',
    trailing: 'etc al Jr Sr Inc Ltd Co Corp Bros Dept Univ Ave Blvd Rd Jun Jul govt dept misc oz lb lbs ft',
    beforeNumbers:
      'no nos art p pp fig figs vol ch chap sec para eq ref tel ext est c min max avg ed op rs apt ver pg pt mon tue wed thu fri',
    openers:
      'A After An And Are As At But Can Did Do For He Her Here His How However I If In Is It Its My No Now On Our Please She So That The Their Then There These They This Those We What When Where Who Why Yes You Your',
  },
  de: {
    leading:
      'Dr Prof Hr Hrn Fr Mr Mrs Dipl Ing bzw ca vgl ggf evtl sog inkl exkl zzgl bspw bzgl insb ehem gem lt geb z.B d.h',
    trailing: 'Str Jh Tsd Std Min Abt Hrsg Aufl Jan Feb Febr Apr Aug Sep Sept Okt Nov Dez',
    beforeNumbers: 'nr abs art abb tab kap bd tel max min mind rd gest ziff',
    openers:
      'Aber Als Am Auch Da Danach Dann Das Der Die Dies Diese Doch Du Ein Eine Er Es Ich Ihr Im In Sie Und Was Wenn Wie Wir',
  },
  fr: {
    leading: 'M MM Mme Mlle Mr Mgr Dr Pr St Ste cf av apr env',
    trailing: 'janv févr avr juil oct nov déc hab éd',
    beforeNumbers: 'art fig vol tél réf min max sept no',
    openers: 'Ce Cela Cette Elle Elles Et Il Ils Je Mais Nous On Puis Tu Un Une Vous',
  },
  es: {
    leading: 'Sr Sra Srta Sres Dr Dra Dña Lic Ing Prof Sto Sta Av Avda aprox ej',
    trailing: 'Cía dpto ene feb abr ago sept oct nov dic',
    beforeNumbers: 'art fig vol tel pág págs núm cap máx mín',
    openers: 'El Él Ella Ellos En Es Esta Este Esto La Las Los No Pero Se Un Una Yo',
  },
  it: {
    leading: 'Sig Sigg Dott Prof Avv Ing On cfr ca es',
    trailing: 'ecc',
    beforeNumbers: 'art n pag fig vol tel cap',
    openers: 'Il Io La Le Lei Lui Ma Noi Non Un Una',
  },
  pt: {
    leading: 'Sr Sra Srta Dr Dra Prof Profa Eng Exmo Exma Av aprox ex',
    trailing: 'etc Ltda',
    beforeNumbers: 'art n p pág fig vol tel cap',
    openers: 'A As Ela Ele Eles Eu Mas Não O Os Um Uma',
  },
  nl: {
    leading: 'dhr mevr mw dr drs mr prof ir ing bijv ca incl excl resp',
    trailing: 'enz etc',
    beforeNumbers: 'art nr blz fig tel max min',
    openers: 'Dat Dit Een En Het Hij Ik Maar We Wij Ze Zij',
  },
  ro: {
    leading: 'dl dna dra dr prof ing Sf str bd aprox ex',
    trailing: 'etc',
    beforeNumbers: 'art nr alin pag fig vol tel',
    openers: 'Acest Aceasta Dar Ea Ei El Eu În Noi Nu Un',
  },
  ru: {
    leading: 'ул проф акад св напр т.е т.к',
    trailing: 'др пр в вв е коп обл',
    beforeNumbers: 'рис табл ст п гл ок тел',
    openers: 'А В Вы И Мы На Но Он Она Они Оно Ты Это Я',
  },
};

/** Given the word before a full stop and the text after it, says whether a sentence ends there. */
export type FullStopRule = (word: string, following: string) => boolean;

/** Spanish plurals, such as "EE. UU." */
const DOUBLED_INITIALS = /^(\p{Lu})\1\. (\p{Lu})\2/u;
/** Not an initial, which has a full stop of its own. */
const FIRST_WORD = /^["“„«\s]*(\p{L}+)(?![\p{L}.-])/u;
/** "example.com" and "notes.txt" have a full stop inside, and yet are no abbreviations. */
const ADDRESS = /\p{L}{3}\.|\.\p{L}{3}/u;

function ruleOf(language: string): FullStopRule {
  const lists = Object.hasOwn(LISTS, language) ? LISTS[language] : LISTS.en;
  const [leading, trailing, beforeNumbers, openers] = [
    lists.leading,
    lists.trailing,
    lists.beforeNumbers,
    lists.openers,
  ].map((list) => new Set(list.split(' ')));
  const prefixes = prefixesFor(language);

  return (word, following) => {
    const lowercase = word.toLowerCase();
    const capitalised = word.slice(0, 1).toUpperCase() + word.slice(1);
    if (leading.has(word) || DOUBLED_INITIALS.test(`${word}. ${following}`)) return false;
    // "Approx." at the start of a sentence, but not "CA" for California. And "mr. smith", typed in haste.
    if (word.length > 1 && word !== word.toUpperCase())
      if (leading.has(lowercase) || (leading.has(capitalised) && /^\p{Ll}/u.test(following))) return false;
    if (beforeNumbers.has(lowercase) && /^\p{Sc}?\d/u.test(following)) return false;
    const isShortened =
      trailing.has(word) || (!ADDRESS.test(word) && isAbbreviation(prefixes, word, following));
    return !isShortened || openers.has(FIRST_WORD.exec(following)?.[1] ?? '');
  };
}

const rules = new Map<string, FullStopRule>();

/** A language without lists of its own takes the English ones. */
export function fullStopRule(language: string): FullStopRule {
  const base = baseLanguage(language);
  const rule = rules.get(base) ?? ruleOf(base);
  rules.set(base, rule);
  return rule;
}
