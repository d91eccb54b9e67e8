/** Running text into sentences. */
import { fullStopRule } from './abbreviations';
import { joinText, UNSPACED } from './length';

const WRAP_WIDTH = 120;
/** Enough to hold any abbreviation, and the word after it. */
const REACH = 24;

const EMOJI = String.raw`\s?\p{Extended_Pictographic}[\p{Emoji_Modifier}\uFE0F\u200D]*`;
const CLOSERS = String.raw`(?:["'”’“»«)\]]|\s»(?=\s|$)|${EMOJI})*`;
const OPENERS = String.raw`[-–—"'“‘„«»¿¡([\p{Sc}\s]{0,4}`;
/** Marks and quotes, then a space and a word. The marks of other scripts, such as 。 and ।, need no space. */
const BOUNDARY = new RegExp(
  [
    String.raw`(?<![.!?…])[.!?…]+${CLOSERS}(?=\s+${OPENERS}(?<opening>[\p{L}\p{N}]))`,
    String.raw`(?<=[${UNSPACED}])[!?]+(?=[${UNSPACED}])`,
    String.raw`(?![.!?．․﹒])\p{Sentence_Terminal}+[”’」』）]*`,
  ].join('|'),
  'gu',
);
/** With its inner full stops and apostrophes: "U.S", "don't". */
const LAST_WORD = /[\p{L}\p{N}]+(?:[.'’][\p{L}\p{N}]+)*$/u;

/** In hard-wrapped text only a blank line ends a paragraph; otherwise every line does. */
function paragraphsOf(lines: readonly string[]): string[] {
  const filled = lines.map((line) => line.trim()).filter((line) => line !== '');
  const continuing = filled.filter((line) => /^\p{Ll}/u.test(line));
  const isWrapped =
    continuing.length > filled.length / 4 && filled.every((line) => line.length <= WRAP_WIDTH);
  if (!isWrapped) return filled;
  const paragraphs: string[][] = [[]];
  for (const line of lines) {
    if (line.trim() === '') paragraphs.push([]);
    else paragraphs[paragraphs.length - 1].push(line.trim());
  }
  return paragraphs.map(joinText);
}

/** The sentences of one line or paragraph. Only the white space between them is lost. */
export function sentencesOf(paragraph: string, language: string): string[] {
  const endsSentence = fullStopRule(language);
  // Whoever starts without a capital may go on without one.
  const isUncapitalised = /^\P{L}*\p{Ll}+(?!\p{L})/u.test(paragraph);
  const sentences: string[] = [];
  let start = 0;
  for (const { 0: marks, index, groups } of paragraph.matchAll(BOUNDARY)) {
    const end = index + marks.length;
    if (/\p{Ll}/u.test(groups?.opening ?? '') && !(isUncapitalised && /^(\.|[!?]+)$/.test(marks))) continue;
    if (marks === '.') {
      const before = paragraph.slice(Math.max(start, index - REACH), index);
      const word = LAST_WORD.exec(before)?.[0] ?? '';
      const numbersAnItem = /^\s*\d{1,2}$/.test(before);
      if (numbersAnItem || !endsSentence(word, paragraph.slice(end, end + REACH).trimStart())) continue;
    }
    sentences.push(paragraph.slice(start, end));
    start = end;
  }
  return [...sentences, paragraph.slice(start)]
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence !== '');
}

/** The sentences of a text file. */
export function splitSentences(lines: readonly string[], language: string): string[] {
  return paragraphsOf(lines).flatMap((paragraph) => sentencesOf(paragraph, language));
}
