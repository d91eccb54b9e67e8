/** Aligning for the Data page. The page holds the alignment while the user mends it, and hands it back. */
import type { Sides } from '../../corpus/align/bags';
import { describeAlignment } from '../../corpus/align/summary';
import { unpackFiles } from '../../formats/archives';
import { fileFromBlob, type InputFile } from '../../formats/input-file';
import type { Library } from '../library';
import type { CorpusRecord } from '../records';
import { saveCorpus } from '../stored/data';
import { alignFiles, blocksOfDraft, type AlignmentDraft, type AlignSettings } from './align-files';
import { checkedName, openCorpora, pacer, type Watch } from './common';

type ChosenFiles = { name: string; blob: Blob }[];

export interface AlignRequest extends AlignSettings {
  files: Sides<ChosenFiles>;
  /** The corpus that the word list is learnt from. */
  lexiconId?: string;
}

export interface AlignApi {
  alignFiles(request: AlignRequest, ...watch: Watch): Promise<AlignmentDraft>;
  /** `mended` is how many links the user made or removed. */
  saveAlignment(draft: AlignmentDraft, mended: number, name: string): Promise<CorpusRecord>;
}

function opened(files: ChosenFiles): Promise<InputFile[]> {
  return unpackFiles(
    files.map(({ name, blob }) => ({ ...fileFromBlob(name, blob), found: files.length > 1 })),
  );
}

export function createAlignApi(library: Library): AlignApi {
  return {
    async alignFiles({ files, lexiconId, ...settings }, onProgress, signal) {
      const sides = { source: await opened(files.source), target: await opened(files.target) };
      const [words] = lexiconId ? await openCorpora(library, [lexiconId], 1, undefined, signal) : [];
      return alignFiles(sides, settings, words, pacer(onProgress, signal));
    },

    async saveAlignment(draft, mended, name) {
      const { documents, languages, method } = draft;
      const history = [
        method,
        describeAlignment(documents),
        ...(mended > 0 ? [`Links mended: ${mended}.`] : []),
      ];
      const card = { name: checkedName(name), languages, synthetic: false, history };
      return saveCorpus(library, card, blocksOfDraft(draft));
    },
  };
}
