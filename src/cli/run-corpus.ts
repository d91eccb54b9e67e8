/** `segue corpus`. */
import type { Document } from '../corpus/documents';
import { baseName } from '../formats/input-file';
import { pairName } from '../formats/languages';
import { readCorpus, type ReadCorpus } from '../formats/read-corpus';
import { counted, listed } from '../formats/wording';
import { writeCorpusJsonl } from '../formats/write-jsonl';
import type { CorpusFlags } from './commands/corpus';
import { openFiles } from './input-files';
import { printNote, printResult } from './output';
import { readOptions } from './read-options';
import { writeWhole } from './write-file';

function describe(corpus: ReadCorpus, documents: number, pairs: number): string {
  const roles = corpus.fields
    .filter(({ role }) => role !== 'ignore')
    .map(({ name, role }) => `${role} = ${baseName(name)}`);
  return [
    `${counted(documents, 'document')}, ${counted(pairs, 'pair')}`,
    `Format     ${corpus.format}, ${counted(corpus.files.length, 'file')}`,
    `Languages  ${corpus.languages ? pairName(corpus.languages) : 'not known; give them with --langs'}`,
    ...(roles.length > 0 ? [`Roles      ${listed(roles)}`] : []),
    ...(corpus.systemNames.length > 0 ? [`Systems    ${listed(corpus.systemNames)}`] : []),
  ].join('\n');
}

export async function runCorpus(paths: string[], flags: CorpusFlags): Promise<void> {
  const corpus = await readCorpus(await openFiles(paths), readOptions(flags));
  const read = { documents: 0, pairs: 0 };
  async function* tallied(): AsyncGenerator<Document> {
    for await (const document of corpus.documents) {
      read.documents += 1;
      read.pairs += document.pairs.length;
      yield document;
    }
  }

  const documents = tallied();
  if (flags.out) await writeWhole(flags.out, writeCorpusJsonl(documents));
  else while (!(await documents.next()).done);

  for (const note of corpus.notes) printNote(note);
  const { format, languages = null, systemNames: systems } = corpus;
  printResult(flags, { ...read, format, languages, systems }, () =>
    describe(corpus, read.documents, read.pairs),
  );
}
