/** Generative accuracy: does a system's own translation hold the right form? */
import type { ContrastiveItem, ContrastiveSet, SetFamily } from '../corpus/contrastive';
import { ASCII_PUNCTUATION, splitWords } from './whitespace';

export type GenerativeRule = 'mt-geneval' | 'ctxpro' | 'words';

/** `official` judges MT-GenEval and CTXPRO as their scripts do; `words` uses our rule on every set. */
export const FORM_RULES = ['official', 'words'] as const;
export type FormRule = (typeof FORM_RULES)[number];

export function generativeRule(family: SetFamily, forms: FormRule): GenerativeRule {
  return forms === 'official' && (family === 'mt-geneval' || family === 'ctxpro') ? family : 'words';
}

/** Capitalised inside a sentence, these are the German polite forms, and other words than sie, ihnen and ihr. */
const POLITE = /^(Sie|Ihnen|Ihr(e[mnrs]?)?)$/;
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|[.!?…:„"«»]/gu;
const OPENS_SENTENCE = /^[.!?…:„"«»]$/;

/** A sentence's words, without case or punctuation: "Qu'a-t-elle ?" has qu, a, t and elle. */
function formsOf(sentence: string): string[] {
  const tokens = sentence.normalize('NFC').match(TOKEN) ?? [];
  return tokens.flatMap((token, index) => {
    if (OPENS_SENTENCE.test(token)) return [];
    const initial = index === 0 || OPENS_SENTENCE.test(tokens[index - 1]);
    return !initial && POLITE.test(token) ? token : token.toLowerCase();
  });
}

function countForms(sentence: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const form of formsOf(sentence)) counts.set(form, (counts.get(form) ?? 0) + 1);
  return counts;
}

/** The words that `a` has more often than `b`. */
function surplus(a: Map<string, number>, b: Map<string, number>): string[] {
  return [...a.keys()].filter((form) => (a.get(form) ?? 0) > (b.get(form) ?? 0));
}

/** Against every wrong candidate: it has a word that marks the right one, and none that marks the wrong one. */
function holdsRightWords(translation: string, right: string, wrong: string[]): boolean {
  const [own, wanted] = [countForms(translation), countForms(right)];
  const beyondRight = new Set(surplus(own, wanted));
  return wrong.every((candidate) => {
    const unwanted = countForms(candidate);
    const [rightForms, wrongForms] = [surplus(wanted, unwanted), surplus(unwanted, wanted)];
    // Candidates that differ only in order, case or punctuation can be told apart only as wholes.
    if (rightForms.length + wrongForms.length === 0) return translation.trim() === right.trim();
    const beyondWrong = new Set(surplus(own, unwanted));
    const hasRight =
      rightForms.length === 0 ? own.size > 0 : rightForms.some((form) => beyondWrong.has(form));
    return hasRight && !wrongForms.some((form) => beyondRight.has(form));
  });
}

/** MT-GenEval: wrong if it has a word found only in the flipped reference. So an empty output is right. */
function avoidsFlippedWords(translation: string, right: string, wrong: string[]): boolean {
  const words = (text: string): Set<string> =>
    new Set(splitWords(text.toLowerCase().replace(ASCII_PUNCTUATION, ' ')));
  const [original, flipped] = [words(right), words(wrong.join(' '))];
  return ![...words(translation)].some((word) => flipped.has(word) && !original.has(word));
}

/** A full stop after an initial or a title ends no sentence. */
const NOT_AFTER_TITLE = String.raw`(?<!(?:^|\s)(?:\p{L}|Dr|Mr|Mrs|Ms|Mme|Mlle|Nr|Prof|Sr|Sra|Srta|St)\.)`;
const SENTENCE_END = new RegExp(
  String.raw`(?<=[.!?]["'»“”)\]]*)${NOT_AFTER_TITLE} +(?=["'«„“¿¡([]*\p{Lu})`,
  'u',
);
const ANY_END = new RegExp(
  String.raw`(?<=[.!?])${NOT_AFTER_TITLE}\s+(?=[^\p{L}\p{N}]*[\p{L}\p{N}])|(?<=[。！？])(?=\p{L})`,
  'u',
);

/** Cut at every closing mark, whatever follows it. */
export const sentencesIn = (text: string): string[] => text.trim().split(ANY_END);

/** As CTXPRO's script cuts it. It sees no end before a dash, so it may take in earlier turns of a dialogue. */
export function ctxproSentence(translation: string): string {
  return translation.trim().replace(/ +/g, ' ').split(SENTENCE_END).at(-1) ?? '';
}

/** CTXPRO: the last sentence, in lower case and with ASCII punctuation deleted, has the expected word. */
function lastSentenceHas(translation: string, expected: string): boolean {
  const last = ctxproSentence(translation);
  return ` ${last.toLowerCase().replace(ASCII_PUNCTUATION, '')} `.includes(` ${expected.toLowerCase()} `);
}

function hasForm(translation: string, expected: string): boolean {
  const forms = ` ${formsOf(translation).join(' ')} `;
  return (
    forms.includes(` ${formsOf(expected).join(' ')} `) ||
    (POLITE.test(expected) && forms.includes(` ${expected} `))
  );
}

function judge(item: ContrastiveItem, translation: string, rule: GenerativeRule): boolean | null {
  const { candidates, answer, expected } = item;
  if (rule === 'ctxpro' && expected) return lastSentenceHas(translation, expected);
  if (answer === null || candidates.length === 0) return expected ? hasForm(translation, expected) : null;
  const right = candidates[answer];
  const wrong = candidates.filter((candidate) => candidate !== right);
  if (rule === 'mt-geneval') return avoidsFlippedWords(translation, right, wrong);
  return holdsRightWords(translation, right, wrong.length > 0 ? wrong : [right]);
}

/** Whether each translation holds the right form; null for an item that has none. */
export function judgeTranslations(
  { family, items }: ContrastiveSet,
  translations: readonly string[],
  forms: FormRule = 'official',
): (boolean | null)[] {
  const rule = generativeRule(family, forms);
  return items.map((item, index) => judge(item, translations[index], rule));
}

/** The translation that an item holds to be right, if it has one. */
export function referenceOf(item: ContrastiveItem): string | undefined {
  return item.reference ?? (item.answer === null ? undefined : item.candidates.at(item.answer));
}
