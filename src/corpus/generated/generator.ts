/** What the generators share: their result, their common options, and documents that avoid the test passages. */
import { z } from 'zod';
import type { ContrastiveItem, ContrastiveSet } from '../contrastive';
import type { Document, Languages, SentencePair, Split } from '../documents';

export interface GeneratedCorpus {
  name: string;
  languages: Languages;
  description: string;
  documents: Document[];
  sets: ContrastiveSet[];
}

/** TANDO's longest context. */
export const MAX_DISTANCE = 5;

export const commonOptions = {
  seed: z.number().int().min(0).default(1),
  devPairs: z.number().int().min(1).max(100_000).default(150),
  testPairs: z.number().int().min(1).max(100_000).default(300),
};

/** How many training documents. */
export const documentsOption = z.number().int().min(1).max(500_000);

/** The relative frequency of a cue one, two, … sentences back. */
export const distancesOption = z
  .array(z.number().min(0))
  .min(1)
  .max(MAX_DISTANCE)
  .refine((weights) => weights.some((weight) => weight > 0), 'At least one weight must be above 0');

export function capitalise(text: string): string {
  return text.replace(/\p{L}/u, (letter) => letter.toUpperCase());
}

export function contextOf(
  pairs: readonly SentencePair[],
): Pick<ContrastiveItem, 'sourceContext' | 'targetContext'> {
  return { sourceContext: pairs.map((pair) => pair.source), targetContext: pairs.map((pair) => pair.target) };
}

/** The source sentences from an item's cue to the item itself. */
export function passageOf(item: ContrastiveItem): string[] {
  return [...item.sourceContext.slice(-Number(item.tags.distance)), item.source];
}

/** Draws `count` groups of mirrored items, none with a passage that an earlier group has. */
export function drawMirrored(count: number, draw: (index: number) => ContrastiveItem[]): ContrastiveItem[] {
  const seen = new Set<string>();
  const groups: ContrastiveItem[][] = [];
  while (groups.length < count) {
    const group = draw(groups.length);
    const passages = group.map((item) => passageOf(item).join('\n'));
    if (passages.some((passage) => seen.has(passage))) continue;
    for (const passage of passages) seen.add(passage);
    groups.push(group);
  }
  return groups.flat();
}

function passageFinder(sets: readonly ContrastiveSet[]): (pairs: readonly SentencePair[]) => boolean {
  const passages = sets.flatMap((set) => set.items.map(passageOf));
  const openings = new Set(passages.map(([first]) => first));
  const texts = new Set(passages.map((passage) => passage.join('\n')));
  return (pairs) =>
    pairs.some(({ source }, start) => {
      if (!openings.has(source)) return false;
      let text = source;
      return pairs
        .slice(start + 1, start + 1 + MAX_DISTANCE)
        .some((pair) => texts.has((text += `\n${pair.source}`)));
    });
}

/** Draws all three splits, rejecting any document that holds a passage of the contrastive sets. */
export function drawDocuments(
  sizes: { documents: number; devPairs: number; testPairs: number },
  sets: readonly ContrastiveSet[],
  draw: (split: Split) => Pick<Document, 'pairs' | 'domain'>,
): Document[] {
  const holdsTestPassage = passageFinder(sets);

  function fill(split: Split, isFull: (documents: number, pairs: number) => boolean): Document[] {
    const documents: Document[] = [];
    for (let pairs = 0; !isFull(documents.length, pairs);) {
      const drawn = draw(split);
      if (holdsTestPassage(drawn.pairs)) continue;
      documents.push({ id: `${split}-${documents.length + 1}`, ...drawn, split });
      pairs += drawn.pairs.length;
    }
    return documents;
  }

  // Held-out documents are drawn first, so that they stay the same when the training split changes.
  const test = fill('test', (_, pairs) => pairs >= sizes.testPairs);
  const dev = fill('dev', (_, pairs) => pairs >= sizes.devPairs);
  return [...fill('train', (documents) => documents >= sizes.documents), ...dev, ...test];
}
