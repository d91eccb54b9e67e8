/** Tatoeba and DiaBLa as their makers publish them, each split into train, dev and test. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../src/base/random';
import type { Document, SentencePair, Split } from '../../src/corpus/documents';
import { markingOf, type Marking } from './register';

export interface MarkedPair extends SentencePair {
  marking: Marking;
}

/** An English sentence with all its translations, in a seeded order. */
export type Entry = MarkedPair[];

const HELD_OUT = { sentences: { dev: 500, test: 2_000 }, dialogues: { dev: 2, test: 0 } };

/** The sources mix three kinds of space before "?" and two apostrophes; the model learns one of each. */
function tidy(text: string): string {
  return text.replaceAll('’', "'").replaceAll('\u200b', '').replace(/\s+/g, ' ').trim();
}

/** Sentences that differ only in case or punctuation are one sentence, and share a split. */
export function sentenceKey(english: string): string {
  return english.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function split<T>(
  items: T[],
  { dev, test }: { dev: number; test: number },
  random: Random,
): Record<Split, T[]> {
  random.shuffle(items);
  return { test: items.slice(0, test), dev: items.slice(test, test + dev), train: items.slice(test + dev) };
}

export function readTatoeba(file: string, random: Random): Record<Split, Entry[]> {
  const groups = new Map<string, SentencePair[]>();
  for (const line of readFileSync(file, 'utf8').split('\n')) {
    const [source, target] = line.split('\t').map(tidy);
    if (!source || !target) continue;
    const key = sentenceKey(source);
    groups.set(key, [...(groups.get(key) ?? []), { source, target }]);
  }
  const entries = [...groups.values()].map((pairs) => {
    const targets = pairs.map(({ target }) => target);
    return random.shuffle(
      pairs.map((pair) => ({ ...pair, marking: markingOf(pair.source, pair.target, targets) })),
    );
  });
  return split(entries, HELD_OUT.sentences, random);
}

interface Dialogue {
  utterances: Record<string, { language: string; original_text: string; reference_translation: string }>;
}

export function readDiabla(folder: string, random: Random): Record<Split, Document[]> {
  const documents = readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => {
      const { utterances } = JSON.parse(readFileSync(join(folder, name), 'utf8')) as Dialogue;
      const pairs = Object.values(utterances).map(({ language, original_text, reference_translation }) => {
        const [original, translation] = [tidy(original_text), tidy(reference_translation)];
        return language === 'english'
          ? { source: original, target: translation }
          : { source: translation, target: original };
      });
      return { id: name.replace(/\.json$/, ''), domain: 'diabla', pairs };
    });
  return split(documents, HELD_OUT.dialogues, random);
}
