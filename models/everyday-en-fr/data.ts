/** The training corpus and the tests of everyday-en-fr. The same public files always give the same data. */
import { join } from 'node:path';
import { Random } from '../../src/base/random';
import type { ContrastiveItem } from '../../src/corpus/contrastive';
import type { Document, SentencePair, Split } from '../../src/corpus/documents';
import { mirroredSet } from './mirrored-set';
import { Composer } from './passages';
import { readDiabla, readTatoeba, sentenceKey, type Entry } from './sources';

const SEED = 1;
/** Each round has every English sentence once, with the next of its translations, and fresh passages. */
const ROUNDS = 3;
const PASSAGES = { train: 7_000 * ROUNDS, dev: 40 };

export interface EverydayData {
  documents: Document[];
  tuVous: ContrastiveItem[];
}

/** `folder` holds tatoeba-en-fr/fra.txt and diabla/dialogues. */
export function everydayData(folder: string): EverydayData {
  const tatoeba = readTatoeba(join(folder, 'tatoeba-en-fr', 'fra.txt'), new Random(SEED, 0));
  const diabla = readDiabla(join(folder, 'diabla', 'dialogues'), new Random(SEED, 1));
  const documents: Document[] = [];
  const add = (split: Split, domain: string, pairs: SentencePair[]): void => {
    documents.push({ id: `${domain}-${documents.length}`, domain, split, pairs });
  };
  const addSentences = (split: Split, entries: Entry[], round: number): void =>
    entries.forEach((entry) => add(split, 'tatoeba', [entry[round % entry.length]]));

  for (let round = 0; round < ROUNDS; round++) addSentences('train', tatoeba.train, round);
  addSentences('dev', tatoeba.dev, 0);
  addSentences('test', tatoeba.test, 0);

  // A short line of a dialogue may be a held-out Tatoeba sentence too.
  const heldOut = new Set([...tatoeba.dev, ...tatoeba.test].map(([{ source }]) => sentenceKey(source)));
  const unseen = ({ source }: SentencePair): boolean => !heldOut.has(sentenceKey(source));
  for (const split of ['train', 'dev'] as const) {
    const allowed = split === 'train' ? unseen : (): boolean => true;
    for (const { pairs } of diabla[split]) add(split, 'diabla', pairs.filter(allowed));
    const composer = new Composer(tatoeba[split], new Random(SEED, 2));
    for (let i = 0; i < PASSAGES[split]; i++) add(split, 'composed', composer.passage().filter(allowed));
  }
  return { documents, tuVous: mirroredSet(tatoeba.test, new Random(SEED, 3)) };
}
