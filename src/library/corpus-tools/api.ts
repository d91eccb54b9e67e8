/** The Data page's steps on a stored corpus. Each can be previewed, and stores a new corpus beside the old. */
import type { Cleaning, CleaningReport } from '../../corpus/clean';
import type { SplitOptions } from '../../corpus/split';
import { cleaned, merged, split, type Corpus } from '../../corpus/steps';
import { surveyCorpus, type CorpusSurvey } from '../../corpus/survey';
import { pairName } from '../../formats/languages';
import type { Library } from '../library';
import type { CorpusRecord } from '../records';
import { readSet, saveCorpus } from '../stored/data';
import { createAlignApi, type AlignApi } from './align';
import { createCatalogueApi, type CatalogueApi } from './catalogue';
import { derivedCard, openCorpora, type Watch } from './common';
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
const PASSES = { step: 1, survey: 2, store: 1 };

export function createCorpusToolsApi(library: Library): CorpusToolsApi {
  async function survey({ content, languages }: Corpus): Promise<CorpusSurvey> {
    const records = (await library.list('sets')).filter(
      (set) => !set.languages || !languages || pairName(set.languages) === pairName(languages),
    );
    return surveyCorpus(content, await Promise.all(records.map(({ id }) => readSet(library, id))));
  }

  const store = (corpus: Corpus, synthetic: boolean, name: string): Promise<CorpusRecord> =>
    saveCorpus(library, derivedCard({ ...corpus, synthetic }, name), corpus.content);

  return {
    ...createAlignApi(library),
    ...createCatalogueApi(library),
    ...createSetToolsApi(library),

    async previewCleaning(corpusId, cleaning, ...watch) {
      const [corpus] = await openCorpora(library, [corpusId], PASSES.step, ...watch);
      return (await cleaned(corpus, cleaning)).report;
    },

    async cleanCorpus(corpusId, cleaning, name, ...watch) {
      const [corpus] = await openCorpora(library, [corpusId], PASSES.step + PASSES.store, ...watch);
      return store(await cleaned(corpus, cleaning), corpus.synthetic, name);
    },

    async surveyCorpus(corpusId, options, ...watch) {
      const passes = PASSES.survey + (options ? PASSES.step : 0);
      const [corpus] = await openCorpora(library, [corpusId], passes, ...watch);
      return survey(options ? await split(corpus, options) : corpus);
    },

    async splitCorpus(corpusId, options, name, ...watch) {
      const [corpus] = await openCorpora(library, [corpusId], PASSES.step + PASSES.store, ...watch);
      return store(await split(corpus, options), corpus.synthetic, name);
    },

    async previewMerge(corpusIds, ...watch) {
      return survey(merged(await openCorpora(library, corpusIds, PASSES.survey, ...watch)));
    },

    async mergeCorpora(corpusIds, name, ...watch) {
      const parts = await openCorpora(library, corpusIds, PASSES.store, ...watch);
      const isSynthetic = parts.some(({ synthetic }) => synthetic);
      return store(merged(parts), isSynthetic, name);
    },
  };
}
