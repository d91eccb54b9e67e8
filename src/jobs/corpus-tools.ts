/** The Data page's steps on a stored corpus. Each can be previewed, and stores a new corpus beside the old. */
import { InputError } from '../base/errors';
import { Cleaner, type Cleaning, type CleaningReport } from '../corpus/clean';
import { detokeniseDocument } from '../corpus/detokenise';
import type { Document } from '../corpus/documents';
import { mergeCorpora } from '../corpus/merge';
import { OverlapFinder, sentenceOfItem, sentencesOfDocument, type Overlap } from '../corpus/overlap';
import { describeSplit, withSplits, type SplitOptions } from '../corpus/split';
import { StatisticsCounter, type CorpusStatistics } from '../corpus/statistics';
import { pairName } from '../formats/languages';
import type { Library } from '../study/library';
import type { CorpusRecord } from '../study/records';
import { readDocuments, readSet, saveCorpus } from '../study/stored-data';
import { createAlignApi, type AlignApi } from './corpus-tools-align';
import { createCatalogueApi, type CatalogueApi } from './corpus-tools-catalogue';
import { derivedCard, languagesOf, pacedDocuments } from './corpus-tools-common';
import { createSetToolsApi, type SetToolsApi } from './corpus-tools-sets';

export interface CleaningRequest {
  corpusId: string;
  cleaning: Cleaning;
  detokenise: boolean;
}

export interface CorpusSurvey {
  statistics: CorpusStatistics;
  /** With the training split: of the test split, and of each stored set in the same languages. */
  overlaps: { name: string; overlap: Overlap }[];
}

export interface CorpusToolsApi extends AlignApi, CatalogueApi, SetToolsApi {
  previewCleaning(request: CleaningRequest, signal?: AbortSignal): Promise<CleaningReport>;
  cleanCorpus(request: CleaningRequest, name: string): Promise<CorpusRecord>;
  /** The corpus as it is, or as it would be after this split. */
  surveyCorpus(corpusId: string, split?: SplitOptions, signal?: AbortSignal): Promise<CorpusSurvey>;
  splitCorpus(corpusId: string, split: SplitOptions, name: string): Promise<CorpusRecord>;
  mergeCorpora(corpusIds: string[], name: string): Promise<CorpusRecord>;
}

async function* cleaned(
  library: Library,
  request: CleaningRequest,
  cleaner: Cleaner,
  signal?: AbortSignal,
): AsyncGenerator<Document> {
  const languages = request.detokenise && languagesOf(await library.get('corpora', request.corpusId));
  for await (const document of pacedDocuments(library, request.corpusId, signal))
    yield* cleaner.clean(languages ? detokeniseDocument(document, languages) : document);
}

async function survey(
  library: Library,
  corpus: CorpusRecord,
  documents: AsyncIterable<Document>,
): Promise<CorpusSurvey> {
  const counter = new StatisticsCounter();
  const tests: Document[] = [];
  for await (const document of documents) {
    counter.add(document);
    if (document.split === 'test') tests.push(document);
  }

  const finders =
    tests.length > 0
      ? [{ name: 'the test split', finder: new OverlapFinder(tests.flatMap(sentencesOfDocument)) }]
      : [];
  for (const set of await library.list('sets')) {
    if (set.languages && corpus.languages && pairName(set.languages) !== pairName(corpus.languages)) continue;
    const { items } = await readSet(library, set.id);
    finders.push({ name: `“${set.name}”`, finder: new OverlapFinder(items.map(sentenceOfItem)) });
  }
  if (finders.length > 0)
    for await (const document of documents)
      if ((document.split ?? 'train') === 'train')
        for (const { finder } of finders) finder.addTraining(document);
  return {
    statistics: counter.finish(),
    overlaps: finders.map(({ name, finder }) => ({ name, overlap: finder.finish() })),
  };
}

function checkMergeable(corpora: readonly CorpusRecord[]): void {
  if (corpora.length < 2) throw new InputError('Choose at least two corpora to merge.');
  const pairs = new Set(corpora.flatMap(({ languages }) => (languages ? pairName(languages) : [])));
  if (pairs.size > 1)
    throw new InputError(`Corpora in different languages cannot be merged: ${[...pairs].join(', ')}.`);
}

export function createCorpusToolsApi(library: Library): CorpusToolsApi {
  return {
    ...createAlignApi(library),
    ...createCatalogueApi(library),
    ...createSetToolsApi(library),

    async previewCleaning(request, signal) {
      const cleaner = new Cleaner(request.cleaning);
      for await (const block of cleaned(library, request, cleaner, signal)) void block;
      return cleaner.report;
    },

    async cleanCorpus(request, name) {
      const cleaner = new Cleaner(request.cleaning);
      const card = derivedCard(
        await library.get('corpora', request.corpusId),
        name,
        ...(request.detokenise ? ['Detokenised.'] : []),
      );
      async function* documents(): AsyncGenerator<Document> {
        yield* cleaned(library, request, cleaner);
        cleaner.checkSomethingIsLeft();
        // The record is written after its documents, so it still takes this line.
        card.history.push(cleaner.describe());
      }
      return saveCorpus(library, card, documents());
    },

    async surveyCorpus(corpusId, split, signal) {
      const documents = pacedDocuments(library, corpusId, signal);
      return survey(
        library,
        await library.get('corpora', corpusId),
        split ? await withSplits(documents, split) : documents,
      );
    },

    async splitCorpus(corpusId, split, name) {
      const card = derivedCard(await library.get('corpora', corpusId), name, describeSplit(split));
      return saveCorpus(library, card, await withSplits(pacedDocuments(library, corpusId), split));
    },

    async mergeCorpora(corpusIds, name) {
      const corpora = await Promise.all(corpusIds.map((id) => library.get('corpora', id)));
      checkMergeable(corpora);
      const history = [
        ...corpora.flatMap((corpus) => corpus.history.map((step) => `${corpus.name}: ${step}`)),
        `Merged: ${corpora.map((corpus) => `“${corpus.name}”`).join(', ')}.`,
      ];
      const card = {
        ...derivedCard(corpora.find((corpus) => corpus.languages) ?? corpora[0], name),
        synthetic: corpora.some((corpus) => corpus.synthetic),
        history,
      };
      const parts = corpora.map(({ id, name, splits }) => ({
        name,
        isSplit: splits !== undefined,
        documents: readDocuments(library, id),
      }));
      return saveCorpus(library, card, mergeCorpora(parts));
    },
  };
}
