/** From files in two languages to a corpus, as the page and `segue align` both do it. */
import { InputError } from '../../base/errors';
import { plural } from '../../base/wording';
import { align, type Alignment, type AlignOptions } from '../../corpus/align/align';
import type { Sides } from '../../corpus/align/bags';
import { lexiconOfCorpus, type Lexicon } from '../../corpus/align/lexicon';
import { toBlocks } from '../../corpus/align/links';
import type { Document, Languages } from '../../corpus/documents';
import type { Corpus } from '../../corpus/steps';
import type { InputFile } from '../../formats/input-file';
import { pairName } from '../../formats/languages';
import { readTexts } from '../../formats/read-texts';

export interface AlignSettings extends Omit<AlignOptions, 'lexicon'> {
  /** Each line is a sentence already. */
  oneALine?: boolean;
}

/** The corpus that a word list is learnt from, in either direction. */
export type WordSource = Pick<Corpus, 'name' | 'languages' | 'content'>;

export interface AlignmentDraft extends Alignment {
  languages: Languages;
  /** How it was made, for the corpus's card. */
  method: string;
  notes: string[];
}

async function lexiconFrom(corpus: WordSource, languages: Languages): Promise<Lexicon> {
  const own = pairName(corpus.languages ?? languages);
  const turned = own !== pairName(languages);
  if (turned && own !== pairName({ source: languages.target, target: languages.source }))
    throw new InputError(`“${corpus.name}” is ${own}, so it gives no word list for ${pairName(languages)}.`);
  return lexiconOfCorpus(corpus.content, turned);
}

export async function alignFiles(
  files: Sides<readonly InputFile[]>,
  { oneALine = false, ...options }: AlignSettings,
  words?: WordSource,
  pace?: (fraction: number) => Promise<void>,
): Promise<AlignmentDraft> {
  const { languages, comparable } = options;
  const source = await readTexts(files.source, languages.source, oneALine);
  const target = await readTexts(files.target, languages.target, oneALine);
  const texts = { source: source.documents, target: target.documents };
  const lexicon = words && (await lexiconFrom(words, languages));
  const alignment = await align(texts, { ...options, lexicon }, pace);
  const method =
    `From ${texts.source.length} source and ${plural(texts.target.length, 'target file')} of ${comparable ? 'comparable' : 'translated'} text` +
    `${words ? `, with a word list from “${words.name}”` : ''}.`;
  return { ...alignment, languages, method, notes: [...source.notes, ...target.notes] };
}

export function blocksOfDraft({ documents }: Alignment): Document[] {
  const blocks = documents.flatMap(toBlocks);
  if (blocks.length > 0) return blocks;
  throw new InputError(
    'No sentences could be linked. Check the languages, give a corpus for a word list (--lexicon), or lower the threshold.',
  );
}
