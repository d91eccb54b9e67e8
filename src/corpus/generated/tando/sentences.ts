/** The sentence patterns. One that Spanish can say in two ways comes as both, in the order of its classes. */
import type { Random } from '../../../base/random';
import type { SentencePair } from '../../documents';
import { capitalise } from '../generator';
import { QUALITIES, STATES, TIMES, type Domain } from './lexicon';

/** Masculine and feminine, or informal and formal. */
export type Versions = [SentencePair, SentencePair];

export type Subject = 'I' | 'we' | 'third';

const SUBJECTS = {
  I: { izan: 'naiz', egon: 'nago', ser: 'soy', estar: 'estoy' },
  we: { izan: 'gara', egon: 'gaude', ser: 'somos', estar: 'estamos' },
  third: { izan: 'da', egon: 'dago', ser: 'es', estar: 'está' },
};

/** Parts that are left out leave spaces behind, which this tidies. */
function pair(basque: string, spanish: string): SentencePair {
  const tidy = (text: string): string => capitalise(text.trim().replace(/ +/g, ' '));
  return { source: tidy(basque), target: tidy(spanish) };
}

function versions(write: (version: 0 | 1) => SentencePair): Versions {
  return [write(0), write(1)];
}

/** cansado → cansada, cansados; profesor → profesora, profesores. */
export function inflect(masculine: string, feminine: boolean, plural: boolean): string {
  const singular = feminine ? masculine.replace(/o?$/, 'a') : masculine;
  return plural ? singular + (/[ao]$/.test(singular) ? 's' : 'es') : singular;
}

/** Says nothing of anyone's gender or of the register. */
export function neutral(random: Random, domain: Domain): SentencePair {
  const thing = random.pick(domain.things);
  const place = random.pick(domain.places);
  const verb = random.pick(domain.verbs);
  const quality = random.pick(QUALITIES);
  const agreeing = inflect(quality.spanish, thing.spanish.startsWith('la '), false);
  return random.pick([
    pair(`${thing.basque} ${place.basque} dago.`, `${thing.spanish} está ${place.spanish}.`),
    pair(`${thing.basque} ${quality.basque} da.`, `${thing.spanish} es ${agreeing}.`),
    pair(`${thing.basque} ${verb.basque} dut.`, `he ${verb.spanish} ${thing.spanish}.`),
  ]);
}

/** Brings in a man or a woman, in words that differ in both languages. */
export function introduction(random: Random, domain: Domain): Versions {
  const couple = random.pick(domain.people);
  const place = random.pick(domain.places);
  const pattern = random.below(4);
  return versions((gender) => {
    const { basque, spanish } = couple[gender];
    const object = `a ${spanish}`.replace(/^a el /, 'al ');
    return [
      pair(`${basque} gaur etorri da.`, `${spanish} ha venido hoy.`),
      pair(`${basque} ${place.basque} dago.`, `${spanish} está ${place.spanish}.`),
      pair(`${basque} ikusi dut.`, `he visto ${object}.`),
      pair(`${basque} ${place.basque} ikusi dut.`, `he visto ${object} ${place.spanish}.`),
    ][pattern];
  });
}

/** A state or a profession, whose gender shows in Spanish only. */
export function description(random: Random, domain: Domain, subject: Subject): Versions {
  const { izan, egon, ser, estar } = SUBJECTS[subject];
  const plural = subject === 'we';
  const time = random.next() < 0.5 ? random.pick(TIMES) : { basque: '', spanish: '' };
  const [oso, muy] = random.next() < 0.4 ? ['oso', 'muy'] : ['', ''];
  const state = random.pick(STATES);
  const profession = random.next() < 0.25 ? random.pick(domain.professions) : undefined;
  return versions((gender) => {
    const [bera, pronoun] = subject === 'third' ? ['bera', ['él', 'ella'][gender]] : ['', ''];
    const word = inflect((profession ?? state).spanish, gender === 1, plural);
    return profession
      ? pair(`${bera} ${profession.basque}${plural ? 'k' : ''} ${izan}.`, `${pronoun} ${ser} ${word}.`)
      : pair(
          `${time.basque} ${bera} ${oso} ${state.basque} ${egon}.`,
          `${time.spanish} ${pronoun} ${estar} ${muy} ${word}.`,
        );
  });
}

/** "Berak" is él or ella. */
export function deed(random: Random, domain: Domain): Versions {
  const thing = random.pick(domain.things);
  const verb = random.pick(domain.verbs);
  return versions((gender) =>
    pair(
      `berak ${thing.basque} ${verb.basque} du.`,
      `${['él', 'ella'][gender]} ha ${verb.spanish} ${thing.spanish}.`,
    ),
  );
}

/** Basque "zu" is tú or usted. */
export function address(random: Random, domain: Domain): Versions {
  const { basque, spanish } = random.pick(domain.things);
  const verb = random.pick(domain.verbs);
  const place = random.pick(domain.places);
  const noun = spanish.replace(/^(el|la) /, '');
  const [source, ...targets] = random.pick([
    [
      `zuk ${basque} ${verb.basque} duzu.`,
      `tú has ${verb.spanish} ${spanish}.`,
      `usted ha ${verb.spanish} ${spanish}.`,
    ],
    [
      `${basque} ${verb.basque} duzu?`,
      `¿has ${verb.spanish} ${spanish}?`,
      `¿ha ${verb.spanish} usted ${spanish}?`,
    ],
    [`${basque} nahi duzu?`, `¿quieres ${spanish}?`, `¿quiere usted ${spanish}?`],
    [`${basque} zuretzat da.`, `${spanish} es para ti.`, `${spanish} es para usted.`],
    [
      `zure ${basque} ${place.basque} dago.`,
      `tu ${noun} está ${place.spanish}.`,
      `su ${noun} está ${place.spanish}.`,
    ],
  ]);
  return versions((register) => pair(source, targets[register]));
}
