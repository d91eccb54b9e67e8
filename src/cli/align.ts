import { sum } from '../base/collections';
import { plural } from '../base/wording';
import type { AlignOptions } from '../corpus/align/align';
import type { Sides } from '../corpus/align/bags';
import { countUnlinked, describeAlignment } from '../corpus/align/summary';
import type { Languages } from '../corpus/documents';
import { readCorpus } from '../formats/read-corpus';
import { listed } from '../formats/wording';
import { writeCorpusJsonl } from '../formats/write-jsonl';
import { alignFiles, blocksOfDraft, type WordSource } from '../library/corpus-tools/align-files';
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

async function readWords(paths: string[], asked: Languages): Promise<WordSource> {
  const { name, languages, documents } = await readCorpus(await openFiles(paths), { languages: asked });
  return { name, languages, content: documents };
}

export async function runAlign(paths: Sides<string>, options: AlignFlags): Promise<void> {
  const { langs: languages, lines: oneALine, pair: pairing, comparable, threshold } = options;
  const draft = await alignFiles(
    { source: await openFiles([paths.source]), target: await openFiles([paths.target]) },
    { languages, oneALine, pairing, comparable, threshold },
    options.lexicon && (await readWords(options.lexicon, languages)),
  );
  const { documents, unpaired, notes } = draft;

  notes.forEach(printWarning);
  for (const side of ['source', 'target'] as const)
    if (unpaired[side].length > 0)
      printWarning(`In ${paths[side]}, no partner was found for ${listed(unpaired[side])}.`);
  const blocks = blocksOfDraft(draft);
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
