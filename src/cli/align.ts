import { sum } from '../base/collections';
import { InputError } from '../base/errors';
import { plural } from '../base/wording';
import { align, type AlignOptions } from '../corpus/align/align';
import type { Sides } from '../corpus/align/bags';
import { lexiconOfCorpus, type Lexicon } from '../corpus/align/lexicon';
import { toBlocks, type TextDocument } from '../corpus/align/links';
import { countUnlinked, describeAlignment } from '../corpus/align/summary';
import type { Languages } from '../corpus/documents';
import { readCorpus } from '../formats/read-corpus';
import { readTexts } from '../formats/read-texts';
import { listed } from '../formats/wording';
import { writeCorpusJsonl } from '../formats/write-jsonl';
import { openFiles } from './input-files';
import { printResult, printWarning } from './output';
import { writeWhole } from './write-file';

export interface AlignFlags extends Pick<AlignOptions, 'comparable' | 'threshold'> {
  langs: Languages;
  out: string;
  lines?: boolean;
  lexicon?: string[];
  pair: AlignOptions['pairing'];
  json?: boolean;
}

async function readSide(path: string, language: string, oneALine: boolean): Promise<TextDocument[]> {
  const { documents, notes } = await readTexts(await openFiles([path]), language, oneALine);
  notes.forEach(printWarning);
  return documents;
}

async function readLexicon(paths: string[], languages: Languages): Promise<Lexicon> {
  return lexiconOfCorpus((await readCorpus(await openFiles(paths), { languages })).documents);
}

export async function runAlign(paths: Sides<string>, options: AlignFlags): Promise<void> {
  const { langs: languages, lines = false, comparable, threshold } = options;
  const texts = {
    source: await readSide(paths.source, languages.source, lines),
    target: await readSide(paths.target, languages.target, lines),
  };
  const lexicon = options.lexicon && (await readLexicon(options.lexicon, languages));
  const { documents, unpaired } = await align(texts, {
    languages,
    lexicon,
    pairing: options.pair,
    comparable,
    threshold,
  });

  for (const side of ['source', 'target'] as const)
    if (unpaired[side].length > 0)
      printWarning(`In ${paths[side]}, no partner was found for ${listed(unpaired[side])}.`);
  const blocks = documents.flatMap(toBlocks);
  if (blocks.length === 0)
    throw new InputError(
      'No sentences could be linked. Check the languages, give a --lexicon, or lower the --threshold.',
    );
  await writeWhole(options.out, writeCorpusJsonl(blocks));

  const result = {
    documents: blocks.length,
    pairs: sum(blocks.map(({ pairs }) => pairs.length)),
    paired: documents.map(({ source, target, links }) => ({
      source: source.name,
      target: target.name,
      links: links.length,
    })),
    unpaired,
    unlinked: countUnlinked(documents),
  };
  printResult(
    options,
    result,
    () =>
      `${describeAlignment(documents)}\nWrote ${plural(result.pairs, 'pair')} in ${plural(blocks.length, 'context block')} to ${options.out}.`,
  );
}
