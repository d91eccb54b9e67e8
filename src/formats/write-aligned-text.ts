/** A corpus as a zip of line-aligned text, which is what other toolkits train on. */
import type { Stream } from '../base/collections';
import type { Document, Languages, SentencePair, Split } from '../corpus/documents';
import { joinLines } from './lines';
import { writeZip } from './write-zip';

type LineOf = (pair: SentencePair, document: Document) => string;

const CHUNK_CHARACTERS = 2 ** 20;

interface AlignedText {
  languages: Languages | undefined;
  /** The splits that have documents, or `[undefined]` for a corpus that is not split. */
  splits: (Split | undefined)[];
  /** Called once for each file. */
  documents(split: Split | undefined): Stream<Document>;
}

async function* column(documents: Stream<Document>, lineOf: LineOf): AsyncGenerator<Uint8Array> {
  let text = '';
  for await (const document of documents) {
    text += joinLines(document.pairs.map((pair) => lineOf(pair, document)));
    if (text.length < CHUNK_CHARACTERS) continue;
    yield new TextEncoder().encode(text);
    text = '';
  }
  yield new TextEncoder().encode(text);
}

/** For each split: `train.en`, `train.de`, and `train.docids` with the document of each line. */
export function writeAlignedText({ languages, splits, documents }: AlignedText): AsyncGenerator<Uint8Array> {
  const hasCodes = languages && languages.source !== languages.target;
  const columns: [string, LineOf][] = [
    [hasCodes ? languages.source : 'source', (pair) => pair.source],
    [hasCodes ? languages.target : 'target', (pair) => pair.target],
    ['docids', (_, { id }) => id.replaceAll('\t', ' ')],
  ];
  return writeZip(
    splits.flatMap((split) =>
      columns.map(([extension, lineOf]) => ({
        path: `${split ?? 'corpus'}.${extension}`,
        content: column(documents(split), lineOf),
      })),
    ),
  );
}
