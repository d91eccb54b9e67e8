/** Phones and word processors change what is typed, so a model is given the plain form of each mark. */
import type { Side, Tokeniser } from './tokeniser';

const PLAIN_FORMS = {
  "'": '’‘‚ʼ´′',
  '"': '“”„″',
  '...': '…',
  '--': '—',
  ' ': '\u00a0\u2009\u202f',
  // Not the joiners, which are letters in Persian and the Indic scripts.
  '': '\u00ad\u200b\u200e\u200f\u2060\ufeff',
};

const PLAIN_OF = new Map(
  Object.entries(PLAIN_FORMS).flatMap(([plain, forms]) => Array.from(forms, (form) => [form, plain])),
);
const ANY_FORM = new RegExp(`[${[...PLAIN_OF.keys()].join('')}]`, 'g');

export const CURLY_QUOTES = [...PLAIN_FORMS["'"], ...PLAIN_FORMS['"']];

function withPlainMarks(text: string, keeps?: (form: string) => boolean): string {
  return text.replace(ANY_FORM, (form) => (keeps?.(form) ? form : (PLAIN_OF.get(form) ?? form)));
}

export const plainText = (text: string): string => withPlainMarks(text.normalize('NFC'));

/** Whether the form has a token of its own, and is not spelt in bytes or lost. */
function hasToken(tokeniser: Tokeniser, form: string): boolean {
  const ids = tokeniser.encode(form, 'target');
  return ids.length <= 2 && tokeniser.decode(ids) === form;
}

/** A translation keeps the forms that the model knows, since it is the very text that is scored. */
export function encodeTyped(tokeniser: Tokeniser, text: string, side: Side): number[] {
  const keeps = (form: string): boolean =>
    side === 'target' ? hasToken(tokeniser, form) : !!tokeniser.curlySource?.includes(form);
  const encode = (spelling: string): number[] => tokeniser.encode(withPlainMarks(spelling, keeps), side);
  const composed = text.normalize('NFC');
  const ids = encode(composed);
  if (composed === text) return ids;
  // A model that learnt accents apart from their letters needs fewer tokens for them that way.
  const apart = encode(text);
  return apart.length < ids.length ? apart : ids;
}
