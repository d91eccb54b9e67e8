import { resolve } from 'node:path';
import { InputError } from '../base/errors';
import { plural } from '../base/wording';
import type { Document, Languages, SentencePair, Split } from '../corpus/documents';
import { readText } from '../formats/decode';
import { languageCode } from '../formats/languages';
import { streamLines } from '../formats/lines';
import { readCorpus } from '../formats/read-corpus';
import { applyCodes, formatCodes, learnCodes, parseCodes } from '../text/bpe/codes';
import { splitAtSpaces } from '../text/moses/rules';
import { countPreparedWords } from '../text/paper/paper-tokeniser';
import { postprocess, Preprocessor } from '../text/paper/preprocessor';
import { parsePrefixFile } from '../text/prefixes';
import { openFile, openFiles } from './input-files';
import { printNote, printResult } from './output';
import { writeInto } from './write-file';

export interface PreprocessOptions {
  out: string;
  langs?: Languages;
  merges: number;
  codes?: string;
  sourcePrefixes?: string;
  targetPrefixes?: string;
  json?: boolean;
}

const textAt = async (path: string): Promise<string> => readText(await openFile(path));

async function preprocessorFor(language: string, prefixFile?: string): Promise<Preprocessor> {
  return Preprocessor.untrained(language, prefixFile ? parsePrefixFile(await textAt(prefixFile)) : undefined);
}

/** Moses cuts a word at an accent that is a character of its own, as in text from macOS. */
const composed = ({ source, target }: SentencePair): SentencePair => ({
  source: source.normalize('NFC'),
  target: target.normalize('NFC'),
});

/** A corpus that is not split is all training text. */
const splitOf = (document: Document): Split => document.split ?? 'train';

export async function runPreprocess(paths: string[], options: PreprocessOptions): Promise<void> {
  const { documents, languages, notes } = await readCorpus(await openFiles(paths), {
    languages: options.langs,
  });
  if (!languages || languages.source === languages.target)
    throw new InputError('Preprocessing needs two different languages. Give them, like --langs en-de.');
  const codes = options.codes && parseCodes(options.codes, await textAt(options.codes));
  const preprocessors = {
    source: await preprocessorFor(languages.source, options.sourcePrefixes),
    target: await preprocessorFor(languages.target, options.targetPrefixes),
  };

  const splits = new Set<Split>();
  async function* trainingPairs(): AsyncGenerator<SentencePair> {
    for await (const document of documents) {
      splits.add(splitOf(document));
      if (splitOf(document) === 'train') yield* document.pairs.map(composed);
    }
  }
  const words = await countPreparedWords(trainingPairs, preprocessors);
  const merges = codes || learnCodes(words, options.merges);
  const segment = applyCodes(merges);

  async function* lines(
    split: Split,
    lineOf: (pair: SentencePair, document: Document) => string,
  ): AsyncGenerator<string> {
    for await (const document of documents)
      if (splitOf(document) === split)
        yield document.pairs.map((pair) => `${lineOf(composed(pair), document)}\n`).join('');
  }
  const files: [name: string, content: string | AsyncIterable<string>][] = [
    ['bpe.codes', formatCodes(merges, 'subword-nmt')],
    ['fastbpe.codes', formatCodes(merges, 'fastbpe')],
  ];
  for (const side of ['source', 'target'] as const) {
    const preprocessor = preprocessors[side];
    files.push([
      `truecase-model.${languages[side]}`,
      preprocessor
        .toJSON()
        .truecasing.map((line) => `${line}\n`)
        .join(''),
    ]);
    for (const split of splits)
      files.push([
        `${split}.${languages[side]}`,
        lines(split, (pair) => segment(preprocessor.prepare(pair[side]).join(' '))),
      ]);
  }
  for (const split of splits)
    files.push([`${split}.ids`, lines(split, (_, { id }) => id.replace(/\s/g, '_'))]);

  await writeInto(options.out, files);
  notes.forEach((note) => printNote(note));
  const names = files.map(([name]) => name).sort();
  printResult(
    options,
    { merges: merges.length, files: names.map((name) => resolve(options.out, name)) },
    () => `Applied ${plural(merges.length, 'merge')}. In ${options.out}: ${names.join(', ')}.`,
  );
}

export async function runPostprocess(path: string, language: string): Promise<void> {
  const restore = (line: string): string =>
    postprocess(splitAtSpaces(line.replace(/@@( |$)/g, '')), languageCode(language) ?? language);
  for await (const lines of streamLines(await openFile(path)))
    process.stdout.write(lines.map((line) => `${restore(line)}\n`).join(''));
}
