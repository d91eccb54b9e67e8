/** Non-breaking prefixes: abbreviations whose full stop does not end a sentence. */

export interface Prefixes {
  always: string[];
  /** Only before a number: "No. 5", but "say No." */
  beforeNumbers: string[];
}

const INITIALS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const ORDINALS = Array.from({ length: 99 }, (_, index) => String(index + 1));
const ROMAN = 'II III IV VI VII VIII IX XI XII XIII XIV XV XVI XVII XVIII XIX XX'.split(' ');

function prefixes(always: string, beforeNumbers: string, ...more: string[][]): Prefixes {
  return {
    always: [...INITIALS, ...always.split(' '), ...more.flat()],
    beforeNumbers: beforeNumbers.match(/\S+/g) ?? [],
  };
}

const ENGLISH = prefixes(
  'Mr Mrs Ms Dr Prof St Mt Rev Gen Col Capt Lt Sgt Sen Rep Gov Hon Messrs v vs Jan Feb Mar Apr Aug Sep Sept Oct Nov Dec',
  'No Nos Art pp Fig',
);

const LISTS = new Map<string, Prefixes>([
  ['en', ENGLISH],
  [
    'de',
    prefixes(
      'Dr Prof St Hr Fr Nr Mio Mrd Co MwSt bzw ca usw etc vgl ggf evtl sog a d f h u v z',
      '',
      ORDINALS,
      ROMAN,
    ),
  ],
  ['fr', prefixes('MM Dr Pr St Ste av bd cf Cf etc ex chap art vol env f p pp', '')],
  ['es', prefixes('Sr Sra Srta Sres Dr Dra Ud Uds Vd Vds Av Avda UU etc pág cap núm aprox', '')],
  [
    'ru',
    prefixes('г гг ул кв к д им с см См т тыс млн млрд руб долл кг км стр проф', '', [
      ...'АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ',
    ]),
  ],
]);

/** Segue's own short list. As in Moses, a language without one takes the English list. */
export function prefixesFor(language: string): Prefixes {
  return LISTS.get(language) ?? ENGLISH;
}

/** Reads a Moses `nonbreaking_prefix` file: one a line, with # for comments and #NUMERIC_ONLY# as a mark. */
export function parsePrefixFile(text: string): Prefixes {
  const parsed: Prefixes = { always: [], beforeNumbers: [] };
  for (const line of text.split('\n')) {
    const [prefix, mark] = line.trim().split(/\s+/);
    if (prefix === '' || prefix.startsWith('#')) continue;
    parsed[mark === '#NUMERIC_ONLY#' ? 'beforeNumbers' : 'always'].push(prefix);
  }
  return parsed;
}

/** Whether the full stop after `word` belongs to it, given the text that follows. */
export function isAbbreviation(
  { always, beforeNumbers }: Prefixes,
  word: string,
  following: string,
): boolean {
  if (word.includes('.') && /\p{L}/u.test(word)) return true;
  return beforeNumbers.includes(word) ? /^[0-9]/.test(following) : always.includes(word);
}
