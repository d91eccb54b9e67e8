/** Undoes Moses tokenising in data that was published with it, so that models and metrics see ordinary text. */
import { baseLanguage } from '../text/language';
import { detokenise } from '../text/moses/detokenise';
import type { ContrastiveItem } from './contrastive';
import type { Document, Languages, SentencePair } from './documents';

export const DETOKENISED = 'Detokenised.';

/** Whether most of these sentences have a space before a comma or a full stop, or Moses's escapes. */
export function looksTokenised(sentences: readonly string[]): boolean {
  const marked = sentences.filter((text) => /\S [,.]( |$)|&apos;|&quot;/.test(text));
  return marked.length > sentences.length / 3;
}

/** Without a language, apostrophes stay as they are. */
export function detokeniser(language = ''): (text: string) => string {
  return (text) => detokenise(text, baseLanguage(language));
}

export function detokeniseDocuments(
  documents: AsyncIterable<Document>,
  languages?: Languages,
): AsyncIterable<Document> {
  const [source, target] = [detokeniser(languages?.source), detokeniser(languages?.target)];
  const plain = (pair: SentencePair): SentencePair => ({
    source: source(pair.source),
    target: target(pair.target),
    ...(pair.references && { references: pair.references.map(target) }),
  });
  return {
    async *[Symbol.asyncIterator]() {
      for await (const document of documents) yield { ...document, pairs: document.pairs.map(plain) };
    },
  };
}

export function detokeniseItem(item: ContrastiveItem, languages?: Languages): ContrastiveItem {
  const [source, target] = [detokeniser(languages?.source), detokeniser(languages?.target)];
  return {
    ...item,
    sourceContext: item.sourceContext.map(source),
    targetContext: item.targetContext.map(target),
    source: source(item.source),
    candidates: item.candidates.map(target),
    ...(item.reference !== undefined && { reference: target(item.reference) }),
  };
}
