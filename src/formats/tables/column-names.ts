/** The role that a column's name suggests, however it is spelt: `Source Text`, `src`, `sourceContext`, `Doc-ID`. */
import { tagIn, wordsOf } from '../file-names';
import { languageOfWord, tagByName, withoutVarieties } from '../languages';
import type { Role } from '../reading';

const FILLERS = /^(text|sentences?|segments?|sent|seg|current|gold|string|human)$/;
const SOURCE = '(source|src|original|orig)';
const TARGET = '(target|tgt|trg|reference|ref|translation)';
const CONTEXT = '(context|ctx|prev|previous|history)s?';

/** Where several columns suggest one role, the earlier pattern wins. */
const PATTERNS: [Role, RegExp][] = (
  [
    ['source', '(source|src)s?'],
    ['source', 'original|orig|utterance|input'],
    ['target', '(target|tgt|trg)s?|correct( translation)?|right|good'],
    ['target', '(reference|ref)( translation| ?[1a])?'],
    ['target', 'translation|translated'],
    ['reference', '(reference|ref)(s| ?[0-9b-e])'],
    ['output', 'hyp|hypothesis|mt|output|prediction|machine translation'],
    [
      'document',
      '(doc|document|dialog|dialogue|conversation|conv|talk|chat|article)( ?(id|no|number|name))?',
    ],
    ['domain', 'domain|genre'],
    ['split', 'split'],
    ['source-language', `${SOURCE} ?(language|lang)`],
    ['target-language', `${TARGET} ?(language|lang)`],
    ['source-context', `${SOURCE} ${CONTEXT}( ?\\d)?|${CONTEXT}( ?\\d)?( ${SOURCE})?`],
    ['target-context', `${TARGET} ${CONTEXT}( ?\\d)?|${CONTEXT}( ?\\d)? ${TARGET}`],
    [
      'contrastive',
      `(${TARGET} )?(contrast|contrastives?|incorrect|wrong|bad|flipped)( ${TARGET})?( ?\\d+)?`,
    ],
    ['candidate', '(candidate|option)s?( ?\\d+| [a-e])?'],
    ['answer', 'answer|label|true ind|is correct|correct index'],
    ['item', '(item|group|block)( id)?'],
    ['expected', 'expected'],
    ['tag', 'class|type|phenomenon|category|gender|(ante )?distance|register'],
  ] satisfies [Role, string][]
).map(([role, pattern]) => [role, new RegExp(`^(${pattern})$`)]);

export interface ColumnName {
  role?: Role;
  /** Lower is a better claim to the role. */
  rank: number;
  language?: string;
  /** The language with its variety, such as pt-BR. */
  tag?: string;
}

export function readColumnName(name: string): ColumnName {
  const { text, tags } = withoutVarieties(name);
  const [, outside = text, bracketed] = /^([^()]+)\(([^()]+)\)\s*$/.exec(text) ?? [];
  const code = bracketed && languageOfWord(outside.trim());
  const variety = code && tagByName(code, bracketed.trim());
  if (code && variety && languageOfWord(bracketed) !== code)
    return { rank: Infinity, language: code, tag: variety };

  const all = wordsOf(text.replace(/([a-z])([A-Z])/g, '$1 $2'));
  const words = all.filter((word) => !FILLERS.test(word));
  if (words.length === 0) return { role: all.length === 1 ? 'source' : undefined, rank: PATTERNS.length };
  const match = (text: string): ColumnName | undefined => {
    const rank = PATTERNS.findIndex(([, pattern]) => pattern.test(text));
    return rank < 0 ? undefined : { role: PATTERNS[rank][0], rank };
  };
  const whole = match(words.join(' '));
  if (whole) return whole;

  const at = words.findIndex((word) => word !== 'id' && word !== 'no' && languageOfWord(word));
  const language = at < 0 ? undefined : languageOfWord(words[at]);
  if (!language) return { rank: Infinity };
  const rest = words.filter((word) => languageOfWord(word) !== language).join(' ');
  const named = rest === '' || rest === 'translation' ? { rank: Infinity } : match(rest);
  return named ? { ...named, language, tag: tagIn({ tags }, language) } : { rank: Infinity };
}

/** Whether a row's cells are the names of columns. One word such as "Right" could be a sentence; two could not. */
export function isHeader(cells: readonly string[]): boolean {
  const names = cells
    .filter((cell) => cell.length < 40 && !/[!?]|\p{L}\.$/u.test(cell.trim()))
    .map(readColumnName);
  const kinds = new Set(names.flatMap(({ role, language }) => role ?? language ?? []));
  const languages = new Set(names.flatMap(({ tag }) => tag ?? []));
  return (
    kinds.size >= 2 ||
    languages.size >= 2 ||
    names.some(
      ({ role, rank }) => rank === 0 || (role === 'document' && cells.some((cell) => /id$/i.test(cell))),
    )
  );
}
