/** One language's pile of documents, for aligning: plain text, Word files, web pages or subtitles. */
import { InputError } from '../base/errors';
import type { TextDocument } from '../corpus/align/links';
import { splitSentences } from '../text/sentences';
import { NotTextError } from './decode';
import type { InputFile } from './input-file';
import { languageName } from './languages';
import { readLines } from './lines';
import { htmlParagraphs, INSIDE_WORD_FILE, WORD_TEXT, wordParagraphs } from './marked-up-text';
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

const HTML = /<(!doctype html|html|body|p)[\s>]/i;
/** Text files that would pass for prose, markup and all. */
const UNREAD_FORMATS: [start: RegExp, advice: string][] = [
  [/^\{\\rtf/, 'it is RTF. Save it as plain text or .docx.'],
  [/^\[Script Info\]/i, 'these are SubStation subtitles. Save them as SRT or WebVTT.'],
  [
    /^(\{\d+\}\{\d*\}|\d+:\d\d:\d\d\.\d+,\d+:)/,
    'these are MicroDVD or SubViewer subtitles. Save them as SRT or WebVTT.',
  ],
  [/^<\?xml/, 'it is XML. Save its text as a plain text file.'],
];
// eslint-disable-next-line no-control-regex -- old editors pad a file with NULs, or end it with Ctrl-Z
const PADDING = /[\0\x1a]/g;

async function readText(file: InputFile, language: string, oneALine: boolean): Promise<TextDocument> {
  const name = file.name.replace(INSIDE_WORD_FILE, '');
  const prose = (lines: string[]): TextDocument => ({
    name,
    sentences: oneALine ? lines.map((line) => line.trim()).filter(Boolean) : splitSentences(lines, language),
  });
  // The blank lines keep paragraphs from being joined, as hard-wrapped lines are.
  const paragraphs = (texts: string[]): TextDocument => prose(texts.flatMap((text) => [text, '']));
  if (name !== file.name) return paragraphs(await wordParagraphs(file));

  const lines = (await readLines(file)).map((line) => line.replace(PADDING, ''));
  if (isSubtitles(lines)) return readSubtitles(name, lines, language);
  const start = lines.slice(0, 20).join('\n').trimStart();
  if (start.startsWith('<') && HTML.test(start)) return paragraphs(htmlParagraphs(lines.join('\n')));
  const unread = UNREAD_FORMATS.find(([pattern]) => pattern.test(start));
  if (unread) throw new NotTextError(`${name}: ${unread[1]}`);
  return prose(lines);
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
    if (INSIDE_WORD_FILE.test(file.name) && !file.name.endsWith(WORD_TEXT)) continue;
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
