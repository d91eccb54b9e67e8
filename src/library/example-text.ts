import type { Library } from './library';
import { readDocuments } from './stored/data';

const SENTENCES = 6;

/** A few held-out source sentences of a corpus, a line each, with a blank line between documents. */
export async function exampleText(library: Library, corpusId: string): Promise<string> {
  const passages: string[] = [];
  let wanted = SENTENCES;
  if (!(await library.find('corpora', corpusId))) return '';
  for await (const { pairs } of readDocuments(library, corpusId, { split: 'test' })) {
    const sentences = pairs.slice(0, wanted).map(({ source }) => source);
    passages.push(sentences.join('\n'));
    wanted -= sentences.length;
    // One sentence alone would show nothing of context.
    if (wanted < 2) break;
  }
  return passages.join('\n\n');
}
