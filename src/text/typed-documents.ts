/** Typed or pasted text into documents of sentences. */
import { sentencesOf } from './sentences';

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
