import type { Languages } from '../documents';
import { mergeBags, onBothSides, type Bag, type Sides } from './bags';
import type { TextDocument } from './links';
import { matchBySimilarity, weighTerms, type Match } from './similarity';

/** `auto` goes by content, and favours documents of the same name. */
export const PAIRINGS = ['auto', 'name', 'content'] as const;
export type Pairing = (typeof PAIRINGS)[number];

const MIN_SIMILARITY = 0.03;
const SAME_NAME_FACTOR = 1.5;

/** "Talk_3.en.srt" → "talk 3". */
function bareName(name: string, languages: Languages): string {
  const codes = [languages.source, languages.target].flatMap((code) => code.toLowerCase().split('-'));
  const parts = name
    .toLowerCase()
    .replace(/\.(txt|text|md|docx|x?html?|srt|vtt)$/, '')
    .split(/[^\p{L}\p{N}]+/u);
  return parts.filter((part) => part !== '' && !codes.includes(part)).join(' ');
}

export function pairDocuments(
  documents: Sides<readonly TextDocument[]>,
  bags: Sides<readonly Bag[][]>,
  languages: Languages,
  pairing: Pairing,
): Match[] {
  if (documents.source.length === 1 && documents.target.length === 1)
    return [{ source: 0, target: 0, score: 1 }];
  const names = onBothSides((side) => documents[side].map(({ name }) => bareName(name, languages)));
  const whole = onBothSides((side) => bags[side].map(mergeBags));
  return matchBySimilarity(whole, weighTerms(whole), MIN_SIMILARITY, (similarity, source, target) => {
    if (pairing !== 'content' && names.source[source] === names.target[target])
      return SAME_NAME_FACTOR * similarity + MIN_SIMILARITY;
    return pairing === 'name' ? 0 : similarity;
  });
}
