/** Typed or pasted text into documents of sentences. */
import { baseLanguage } from './language';
import { isAbbreviation, prefixesFor } from './prefixes';

const SENTENCES = new Intl.Segmenter(undefined, { granularity: 'sentence' });

/** The segmenter knows no abbreviations, so what it cuts after "Mr." is joined again. */
function sentencesOf(line: string, language: string): string[] {
  const prefixes = prefixesFor(baseLanguage(language));
  const sentences: string[] = [];
  for (const { segment } of SENTENCES.segment(line)) {
    const word = /([\p{L}\p{N}.]+)\.\s*$/u.exec(sentences.at(-1)?.slice(-24) ?? '')?.[1];
    if (word && isAbbreviation(prefixes, word, segment)) sentences[sentences.length - 1] += segment;
    else sentences.push(segment);
  }
  return sentences;
}

/** A line break ends a sentence, and a blank line ends a document. With `lines`, nothing else ends a sentence. */
export function typedDocuments(text: string, language = 'en', lines = false): string[][] {
  return text
    .split(/\n\s*\n/)
    .map((block) =>
      block
        .split('\n')
        .flatMap((line) => (lines ? line : sentencesOf(line, language)))
        .map((sentence) => sentence.trim())
        .filter((sentence) => sentence !== ''),
    )
    .filter((sentences) => sentences.length > 0);
}
