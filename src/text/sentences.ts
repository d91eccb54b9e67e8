/** Running text into sentences. */
import { baseLanguage } from './language';
import { joinText } from './length';
import { isAbbreviation, prefixesFor, type Prefixes } from './prefixes';

const WRAP_WIDTH = 120;

/** Closing marks and quotes, then a space and what can open a sentence; Chinese needs no space. */
const BOUNDARY =
  /(?<![.!?…])[.!?…]+(?:["'”’“»«)\]]|\s»(?=\s))*(?=\s+[-–—"'“‘„«»¿¡([\s]{0,4}[\p{Lu}\p{Lo}\p{N}])|[。！？]+[”’」』）]*/gu;

/** Spanish plurals, such as "EE. UU." */
const DOUBLED_INITIALS = /^(\p{Lu})\1\. (\p{Lu})\2/u;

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

function splitParagraph(paragraph: string, prefixes: Prefixes): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const { 0: marks, index } of paragraph.matchAll(BOUNDARY)) {
    const end = index + marks.length;
    const word = /[\p{L}\p{N}.]*$/u.exec(paragraph.slice(Math.max(start, index - 20), index))?.[0] ?? '';
    const next = paragraph.slice(end, end + 4).trim();
    if (marks === '.' && (isAbbreviation(prefixes, word, next) || DOUBLED_INITIALS.test(`${word}. ${next}`)))
      continue;
    sentences.push(paragraph.slice(start, end));
    start = end;
  }
  return [...sentences, paragraph.slice(start)]
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence !== '');
}

export function splitSentences(
  lines: readonly string[],
  language: string,
  prefixes = prefixesFor(baseLanguage(language)),
): string[] {
  return paragraphsOf(lines).flatMap((paragraph) => splitParagraph(paragraph, prefixes));
}
