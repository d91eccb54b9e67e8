/** Aligning for the Data page. The page holds the alignment while the user mends it, and hands it back. */
import { InputError } from '../../base/errors';
import { plural } from '../../base/wording';
import { align, type Alignment, type AlignOptions } from '../../corpus/align/align';
import type { Sides } from '../../corpus/align/bags';
import { lexiconOfCorpus, type Lexicon } from '../../corpus/align/lexicon';
import { toBlocks } from '../../corpus/align/links';
import { describeAlignment } from '../../corpus/align/summary';
import type { Languages } from '../../corpus/documents';
import { unpackFiles } from '../../formats/archives';
import { fileFromBlob } from '../../formats/input-file';
import { pairName } from '../../formats/languages';
import { readTexts, type Texts } from '../../formats/read-texts';
import type { Library } from '../library';
import type { CorpusRecord } from '../records';
import { saveCorpus } from '../stored/data';
import { checkedName, pacedReader, pacer, type Watch } from './common';

export interface AlignRequest extends Pick<AlignOptions, 'pairing' | 'comparable' | 'threshold'> {
  files: Sides<{ name: string; blob: Blob }[]>;
  languages: Languages;
  oneALine: boolean;
  /** The corpus that the word list is learnt from, in either direction. */
  lexiconId?: string;
}

export interface AlignmentDraft extends Alignment {
  languages: Languages;
  /** How it was made, for the corpus's card. */
  method: string;
  notes: string[];
}

export interface AlignApi {
  alignFiles(request: AlignRequest, ...watch: Watch): Promise<AlignmentDraft>;
  /** `mended` is how many links the user made or removed. */
  saveAlignment(draft: AlignmentDraft, mended: number, name: string): Promise<CorpusRecord>;
}

async function lexiconFrom(
  library: Library,
  corpus: CorpusRecord,
  languages: Languages,
  signal?: AbortSignal,
): Promise<Lexicon> {
  const own = pairName(corpus.languages ?? languages);
  const turned = own !== pairName(languages);
  if (turned && own !== pairName({ source: languages.target, target: languages.source }))
    throw new InputError(`“${corpus.name}” is ${own}, so it gives no word list for ${pairName(languages)}.`);
  return lexiconOfCorpus(pacedReader(library, corpus.pairs, undefined, signal)(corpus), turned);
}

export function createAlignApi(library: Library): AlignApi {
  return {
    async alignFiles(request, onProgress, signal) {
      const { files, languages, oneALine, lexiconId, pairing, comparable, threshold } = request;
      const read = async (side: keyof Languages): Promise<Texts> =>
        readTexts(
          await unpackFiles(
            files[side].map(({ name, blob }) => ({
              ...fileFromBlob(name, blob),
              found: files[side].length > 1,
            })),
          ),
          languages[side],
          oneALine,
        );
      const [source, target] = [await read('source'), await read('target')];
      const corpus = lexiconId === undefined ? undefined : await library.get('corpora', lexiconId);
      const lexicon = corpus && (await lexiconFrom(library, corpus, languages, signal));
      const texts = { source: source.documents, target: target.documents };
      const alignment = await align(
        texts,
        { languages, lexicon, pairing, comparable, threshold },
        pacer(onProgress, signal),
      );
      const method =
        `From ${texts.source.length} source and ${plural(texts.target.length, 'target file')} of ${comparable ? 'comparable' : 'translated'} text` +
        `${corpus ? `, with a word list from “${corpus.name}”` : ''}.`;
      return { ...alignment, languages, method, notes: [...source.notes, ...target.notes] };
    },

    async saveAlignment({ documents, languages, method }, mended, name) {
      const blocks = documents.flatMap(toBlocks);
      if (blocks.length === 0) throw new InputError('There are no links to make a corpus of.');
      const history = [
        method,
        describeAlignment(documents),
        ...(mended > 0 ? [`Links mended: ${mended}.`] : []),
      ];
      return saveCorpus(library, { name: checkedName(name), languages, synthetic: false, history }, blocks);
    },
  };
}
