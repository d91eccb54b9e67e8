/** A corpus as a zip of line-aligned text, which is what other toolkits train on. */
import { Zip, ZipDeflate } from 'fflate';
import type { Stream } from '../base/collections';
import type { Document, Languages, SentencePair, Split } from '../corpus/documents';

/** Every character at which some program ends a line. */
// eslint-disable-next-line no-control-regex -- Python's splitlines() breaks at \x1c to \x1e
const BREAKS = /[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/g;

interface AlignedText {
  languages: Languages | undefined;
  /** The splits that have documents, or `[undefined]` for a corpus that is not split. */
  splits: (Split | undefined)[];
  /** Called once for each file. */
  documents(split: Split | undefined): Stream<Document>;
}

/** For each split: `train.en`, `train.de`, and `train.docids` with the document of each line. */
export async function* writeAlignedText({
  languages,
  splits,
  documents,
}: AlignedText): AsyncGenerator<Uint8Array> {
  const hasCodes = languages && languages.source !== languages.target;
  const columns: [string, (pair: SentencePair, document: Document) => string][] = [
    [hasCodes ? languages.source : 'source', (pair) => pair.source],
    [hasCodes ? languages.target : 'target', (pair) => pair.target],
    ['docids', (_, { id }) => id.replaceAll('\t', ' ')],
  ];
  const output: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    output.push(chunk);
  });
  for (const split of splits)
    for (const [extension, lineOf] of columns) {
      const entry = new ZipDeflate(`${split ?? 'corpus'}.${extension}`, { level: 1 });
      zip.add(entry);
      let text = '';
      for await (const document of documents(split)) {
        for (const pair of document.pairs) text += `${lineOf(pair, document).replace(BREAKS, ' ')}\n`;
        if (text.length < 2 ** 20) continue;
        entry.push(new TextEncoder().encode(text));
        text = '';
        yield* output.splice(0);
      }
      entry.push(new TextEncoder().encode(text), true);
    }
  zip.end();
  yield* output;
}
