/** Joins Moses tokens into ordinary text. It cannot know every space that tokenising added. */
import { applyRules, ESCAPES, LETTER, splitAtSpaces } from './rules';

const UNESCAPES = ESCAPES.map(([character, entity]) => [entity, character] as const).reverse();

/** The blocks of Chinese, Japanese and Korean, with their punctuation and full-width forms. */
const CJK = String.raw`[\u1100-\u11ff\u2e80-\ua4cf\ua840-\ua87f\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff65-\uffdc\u{20000}-\u{2ffff}]`;
const STARTS_CJK = new RegExp(`^${CJK}`, 'u');
const ENDS_CJK = new RegExp(`${CJK}$`, 'u');
const STARTS_LETTER = new RegExp(`^${LETTER}`, 'u');
const CLITIC = new RegExp(`^'${LETTER}`, 'u');
const ELISION = new RegExp(`${LETTER}'$`, 'u');

/** The neighbour that a token is written against. */
type Attachment = 'previous' | 'next' | 'neither';

function attachmentOf(
  tokens: readonly string[],
  index: number,
  language: string,
  open: Set<string>,
): Attachment {
  const [previous = '', token, next = ''] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (language !== 'ko' && STARTS_CJK.test(token)) return ENDS_CJK.test(previous) ? 'previous' : 'neither';
  if (/^[\p{Sc}([{¿¡]+$/u.test(token)) return 'next';
  if (language === 'fr' && /^[?!:;\\%]$/.test(token)) return 'neither';
  if (/^[,.?!:;\\%}\])]+$/.test(token)) return 'previous';
  if (language === 'en' && CLITIC.test(token)) return 'previous';
  if (['fr', 'it', 'ga'].includes(language) && ELISION.test(token) && STARTS_LETTER.test(next)) return 'next';
  if (!/^['"„“`]+$/.test(token)) return 'neither';

  const quote = /^[„“]+$/.test(token) ? '"' : token;
  if (open.delete(quote)) return 'previous';
  const isPossessive = language === 'en' && token === "'" && previous.endsWith('s');
  if (isPossessive) return 'previous';
  open.add(quote);
  return 'next';
}

export function detokenise(line: string, language: string): string {
  const tokens = splitAtSpaces(applyRules(` ${line} `.replaceAll(' @-@ ', '-'), UNESCAPES));
  const openQuotes = new Set<string>();
  let text = '';
  let spaceDue = false;
  tokens.forEach((token, index) => {
    const attachment = attachmentOf(tokens, index, language, openQuotes);
    const isFrenchMark = language === 'fr' && index > 0 && /^[?!:;\\%]$/.test(token);
    text += isFrenchMark || (spaceDue && attachment !== 'previous') ? ` ${token}` : token;
    spaceDue = attachment !== 'next';
  });
  return text;
}
