/** NTREX, damaged so that it needs aligning, and the measure of an alignment against the truth. */
import { readFileSync } from 'node:fs';
import { range } from '../src/base/collections';
import { Random } from '../src/base/random';
import type { Alignment } from '../src/corpus/align/align';
import type { Sides } from '../src/corpus/align/bags';
import type { Span, TextDocument } from '../src/corpus/align/links';
import { joinText } from '../src/text/length';
import { realData } from './paths';

const FILES: Record<string, string> = {
  en: 'src.eng',
  fr: 'ref.fra',
  de: 'ref.deu',
  eu: 'ref.eus',
  es: 'ref.spa',
  zh: 'ref.zho-CN',
};

export interface DamagedDocument extends TextDocument {
  original: string;
  /** For each sentence, the lines of NTREX that it holds. */
  lines: number[][];
}

export function readDataLines(path: string): string[] {
  return readFileSync(realData(path), 'utf8')
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
}

/** Deletes a tenth of the sentences, joins a tenth to the one before, and shuffles and renames the documents. */
export function damagedNtrex(language: string, seed: number, shuffleSentences = false): DamagedDocument[] {
  const random = new Random(seed);
  const ids = readDataLines('corpora/ntrex/DOCUMENT_IDS.tsv');
  const text = readDataLines(`corpora/ntrex/newstest2019-${FILES[language]}.txt`);
  return random.shuffle([...new Set(ids)]).map((original, index) => {
    const lines: number[][] = [];
    for (const line of range(ids.length).filter((line) => ids[line] === original)) {
      const fate = random.next();
      const last = lines.at(-1);
      if (fate < 0.1) continue;
      if (fate < 0.2 && last?.length === 1 && last[0] === line - 1) last.push(line);
      else lines.push([line]);
    }
    if (shuffleSentences) random.shuffle(lines);
    return {
      name: `${index}.txt`,
      original,
      lines,
      sentences: lines.map((held) => joinText(held.map((line) => text[line]))),
    };
  });
}

/**
 * A link is right only if its two sides hold exactly the same lines. Recall is over all such links of one
 * sentence to one or (when the sentences are in order) to two.
 */
export function measure(
  documents: Sides<DamagedDocument[]>,
  alignment: Alignment,
  inOrder: boolean,
): { documents: number; precision: number; recall: number } {
  const units = (side: DamagedDocument[], size: number): string[] =>
    side.flatMap(({ lines }) =>
      range(Math.max(0, lines.length - size + 1)).map((i) => String(lines.slice(i, i + size))),
    );
  const shared = (sourceSize: number, targetSize: number): number => {
    const targets = new Set(units(documents.target, targetSize));
    return units(documents.source, sourceSize).filter((unit) => targets.has(unit)).length;
  };
  const possible = shared(1, 1) + (inOrder ? shared(1, 2) + shared(2, 1) : 0);

  const held = (text: DamagedDocument, { start, end }: Span): string => String(text.lines.slice(start, end));
  let [paired, right, made] = [0, 0, 0];
  for (const { links, ...texts } of alignment.documents) {
    const { source, target } = texts as Sides<DamagedDocument>;
    if (source.original === target.original) paired++;
    right += links.filter((link) => held(source, link.source) === held(target, link.target)).length;
    made += links.length;
  }
  return { documents: paired / documents.source.length, precision: right / made, recall: right / possible };
}
