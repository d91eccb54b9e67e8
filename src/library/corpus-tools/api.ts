/** The Data page's steps on a stored corpus. Each can be previewed, and stores a new corpus beside the old. */
import { sum } from '../../base/collections';
import { Cleaner, type Cleaning, type CleaningReport } from '../../corpus/clean';
import type { Document, Languages } from '../../corpus/documents';
import { checkMergeable, describeMerge, mergeCorpora, type MergePart } from '../../corpus/merge';
import { describeSplit, withSplits, type SplitOptions } from '../../corpus/split';
import { surveyCorpus, type CorpusSurvey } from '../../corpus/survey';
import { pairName } from '../../formats/languages';
import type { Library } from '../library';
import type { CorpusRecord } from '../records';
import { readSet, saveCorpus } from '../stored/data';
import { createAlignApi, type AlignApi } from './align';
import { createCatalogueApi, type CatalogueApi } from './catalogue';
import { derivedCard, pacedReader, type Watch } from './common';
import { createSetToolsApi, type SetToolsApi } from './sets';

export interface CorpusToolsApi extends AlignApi, CatalogueApi, SetToolsApi {
  previewCleaning(corpusId: string, cleaning: Cleaning, ...watch: Watch): Promise<CleaningReport>;
  cleanCorpus(corpusId: string, cleaning: Cleaning, name: string, ...watch: Watch): Promise<CorpusRecord>;
  /** The corpus as it is, or as it would be after this split. Stored sets in its languages are checked against it. */
  surveyCorpus(corpusId: string, split?: SplitOptions, ...watch: Watch): Promise<CorpusSurvey>;
  splitCorpus(corpusId: string, split: SplitOptions, name: string, ...watch: Watch): Promise<CorpusRecord>;
  previewMerge(corpusIds: string[], ...watch: Watch): Promise<CorpusSurvey>;
  mergeCorpora(corpusIds: string[], name: string, ...watch: Watch): Promise<CorpusRecord>;
}

/** How many times each step reads its corpus, for reporting progress. */
const PASSES = { survey: 2, planSplit: 1, store: 1 };

export function createCorpusToolsApi(library: Library): CorpusToolsApi {
  async function open(
    corpusId: string,
    passes: number,
    watch: Watch,
  ): Promise<{ corpus: CorpusRecord; documents: AsyncIterable<Document> }> {
    const corpus = await library.get('corpora', corpusId);
    return { corpus, documents: pacedReader(library, passes * corpus.pairs, ...watch)(corpus) };
  }

  async function openParts(
    ids: string[],
    passes: number,
    watch: Watch,
  ): Promise<(MergePart & CorpusRecord)[]> {
    const corpora = await Promise.all(ids.map((id) => library.get('corpora', id)));
    const read = pacedReader(library, passes * sum(corpora.map(({ pairs }) => pairs)), ...watch);
    return corpora.map((corpus) => ({ ...corpus, isSplit: !!corpus.splits, content: read(corpus) }));
  }

  async function survey(documents: AsyncIterable<Document>, languages?: Languages): Promise<CorpusSurvey> {
    const records = (await library.list('sets')).filter(
      (set) => !set.languages || !languages || pairName(set.languages) === pairName(languages),
    );
    return surveyCorpus(documents, await Promise.all(records.map(({ id }) => readSet(library, id))));
  }

  return {
    ...createAlignApi(library),
    ...createCatalogueApi(library),
    ...createSetToolsApi(library),

    async previewCleaning(corpusId, cleaning, ...watch) {
      const cleaner = new Cleaner(cleaning);
      for await (const document of (await open(corpusId, 1, watch)).documents) cleaner.clean(document);
      return cleaner.report;
    },

    async cleanCorpus(corpusId, cleaning, name, ...watch) {
      const cleaner = new Cleaner(cleaning);
      const { corpus, documents } = await open(corpusId, PASSES.store, watch);
      const card = derivedCard(corpus, name);
      async function* cleaned(): AsyncGenerator<Document> {
        yield* cleaner.cleanAll(documents);
        // The record is written after its documents, so it still takes this line.
        card.history.push(cleaner.describe());
      }
      return saveCorpus(library, card, cleaned());
    },

    async surveyCorpus(corpusId, split, ...watch) {
      const { corpus, documents } = await open(
        corpusId,
        PASSES.survey + (split ? PASSES.planSplit : 0),
        watch,
      );
      return survey(split ? await withSplits(documents, split) : documents, corpus.languages);
    },

    async splitCorpus(corpusId, split, name, ...watch) {
      const { corpus, documents } = await open(corpusId, PASSES.planSplit + PASSES.store, watch);
      const card = derivedCard(corpus, name, describeSplit(split));
      return saveCorpus(library, card, await withSplits(documents, split));
    },

    async previewMerge(corpusIds, ...watch) {
      const parts = await openParts(corpusIds, PASSES.survey, watch);
      return survey(mergeCorpora(parts), checkMergeable(parts));
    },

    async mergeCorpora(corpusIds, name, ...watch) {
      const parts = await openParts(corpusIds, PASSES.store, watch);
      const languages = checkMergeable(parts);
      const merged = {
        name,
        languages,
        synthetic: parts.some((part) => part.synthetic),
        history: describeMerge(parts),
      };
      return saveCorpus(library, derivedCard(merged, name), mergeCorpora(parts));
    },
  };
}
