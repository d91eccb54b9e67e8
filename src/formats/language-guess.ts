/** The language of a sample, for files that do not name theirs. It knows few languages, and says when unsure. */

const SCRIPTS: [language: string, letters: RegExp, share: number][] = [
  ['ja', /[\p{sc=Hiragana}\p{sc=Katakana}]/gu, 0.1],
  ['ko', /\p{sc=Hangul}/gu, 0.3],
  ['zh', /\p{sc=Han}/gu, 0.3],
  ['el', /\p{sc=Greek}/gu, 0.5],
  ['th', /\p{sc=Thai}/gu, 0.5],
];

/** Frequent words that are rare in the other languages here. */
const WORDS = Object.entries({
  en: "the and you that it of to with this are have what they she my your i i'm it's don't",
  de: 'der die das und ist nicht ich sie ein eine zu mit auf für wir sich den war bin mir',
  fr: "le les et est pas je vous une des pour dans nous elle qui ce suis c'est j'ai au sur",
  es: 'el los las y pero muy yo usted eso qué sí hay esto cuando también fue ella sus',
  pt: 'não uma você os é com isso ele ela muito são foi ao mas seu tem',
  it: 'che di è sono gli della questo ho più anche nel sei perché cosa alla',
  nl: 'het een van ik niet dat zijn op voor hij met ook maar wat naar',
  eu: 'eta ez bat dut dira zen zuen izan baina ere dago egin behar hori bere duzu',
  ru: 'что это он она мы вы как был она его только бы ты меня из',
}).map(([language, words]) => ({ language, words: new Set(words.split(' ')) }));

export function guessLanguage(sentences: readonly string[]): string | undefined {
  const step = Math.ceil(sentences.length / 400);
  const text = sentences
    .filter((_, index) => index % step === 0)
    .join(' ')
    .slice(0, 40_000)
    .toLowerCase();
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  for (const [language, script, share] of SCRIPTS)
    if ((text.match(script)?.length ?? 0) > share * letters) return language;

  const tokens = text.replaceAll('’', "'").match(/[\p{L}']+/gu) ?? [];
  const [best, second] = WORDS.map(({ language, words }) => {
    const found = tokens.filter((token) => words.has(token));
    return { language, count: found.length, kinds: new Set(found).size };
  }).sort((a, b) => b.count - a.count);
  const isSure = best.kinds >= 4 && best.count > 0.06 * tokens.length && best.count > 3 * second.count;
  return isSure ? best.language : undefined;
}
