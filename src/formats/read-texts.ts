/** One language's pile of documents, for aligning: running text, a sentence a line, or subtitles. */
import { InputError } from '../base/errors';
import type { TextDocument } from '../corpus/align/links';
import { splitSentences } from '../text/sentences';
import { NotTextError } from './decode';
import type { InputFile } from './input-file';
import { languageName } from './languages';
import { readLines } from './lines';
import { isSubtitles, readSubtitles } from './subtitles';
import { listed } from './wording';

export interface Texts {
  documents: TextDocument[];
  /** What was left out. */
  notes: string[];
}

/** The length of the folders that all the paths begin with. */
function sharedFolders(paths: readonly string[]): number {
  const folders = paths[0].split('/').slice(0, -1);
  while (folders.length > 0 && !paths.every((path) => path.startsWith(`${folders.join('/')}/`)))
    folders.pop();
  return folders.length > 0 ? folders.join('/').length + 1 : 0;
}

async function readText(file: InputFile, language: string, oneALine: boolean): Promise<TextDocument> {
  const lines = await readLines(file);
  if (isSubtitles(lines)) return readSubtitles(file.name, lines, language);
  const sentences = oneALine
    ? lines.map((line) => line.trim()).filter(Boolean)
    : splitSentences(lines, language);
  return { name: file.name, sentences };
}

/** A document for each file. With `oneALine`, each line is taken as a sentence already. */
export async function readTexts(
  files: readonly InputFile[],
  language: string,
  oneALine: boolean,
): Promise<Texts> {
  const documents: TextDocument[] = [];
  const leftOut: string[] = [];
  for (const file of files) {
    const text = await readText(file, language, oneALine).catch((error: unknown) => {
      if (!(error instanceof NotTextError && file.found)) throw error;
    });
    if (text && text.sentences.length > 0) documents.push(text);
    else leftOut.push(file.name);
  }
  if (documents.length === 0)
    throw new InputError(
      `There is no ${languageName(language)} text to align: ${listed(leftOut) || 'no file was given'}${leftOut.length > 0 ? ' held no plain text or subtitles' : ''}.`,
    );
  const start = sharedFolders(documents.map(({ name }) => name));
  return {
    documents: documents.map((text) => ({ ...text, name: text.name.slice(start) })),
    notes: leftOut.length > 0 ? [`Left out, as empty or not plain text: ${listed(leftOut)}.`] : [],
  };
}
