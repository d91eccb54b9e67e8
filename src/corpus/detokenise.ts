/** Undoes Moses tokenising in data that was published with it, so that models and metrics see ordinary text. */
import { baseLanguage } from '../text/language';
import { detokenise } from '../text/moses/detokenise';
import type { ContrastiveItem } from './contrastive';
import type { Document, Languages } from './documents';

type Rewrite = (text: string) => string;

function detokenisers(languages: Languages): [source: Rewrite, target: Rewrite] {
  const rewrite =
    (language: string): Rewrite =>
    (text) =>
      detokenise(text, baseLanguage(language));
  return [rewrite(languages.source), rewrite(languages.target)];
}

export function detokeniseDocument(document: Document, languages: Languages): Document {
  const [source, target] = detokenisers(languages);
  const pairs = document.pairs.map((pair) => ({
    source: source(pair.source),
    target: target(pair.target),
    ...(pair.references && { references: pair.references.map(target) }),
  }));
  return { ...document, pairs };
}

export function detokeniseItem(item: ContrastiveItem, languages: Languages): ContrastiveItem {
  const [source, target] = detokenisers(languages);
  return {
    ...item,
    sourceContext: item.sourceContext.map(source),
    targetContext: item.targetContext.map(target),
    source: source(item.source),
    candidates: item.candidates.map(target),
    ...(item.reference !== undefined && { reference: target(item.reference) }),
  };
}
