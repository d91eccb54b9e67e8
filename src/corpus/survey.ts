/** What a corpus holds, and how much of some test data is in its training part. */
import type { ContrastiveSet } from './contrastive';
import type { Document } from './documents';
import { OverlapFinder, sentenceOfItem, sentencesOfDocument, type Overlap } from './overlap';
import { StatisticsCounter, type CorpusStatistics } from './statistics';

export interface CorpusSurvey {
  statistics: CorpusStatistics;
  /** Of the dev and test splits, and of each set. */
  overlaps: { name: string; overlap: Overlap }[];
}

/** Reads the documents twice if there is test data. A corpus that is not split counts as all training. */
export async function surveyCorpus(
  documents: AsyncIterable<Document>,
  sets: readonly ContrastiveSet[],
): Promise<CorpusSurvey> {
  const counter = new StatisticsCounter();
  const heldOut: Document[] = [];
  for await (const document of documents) {
    counter.add(document);
    if (document.split === 'dev' || document.split === 'test') heldOut.push(document);
  }

  const tests = [
    ...['dev', 'test'].map((split) => ({
      name: `the ${split} split`,
      sentences: heldOut.filter((document) => document.split === split).flatMap(sentencesOfDocument),
    })),
    ...sets.map(({ name, items }) => ({ name: `“${name}”`, sentences: items.map(sentenceOfItem) })),
  ];
  const finders = tests
    .filter(({ sentences }) => sentences.length > 0)
    .map(({ name, sentences }) => ({ name, finder: new OverlapFinder(sentences) }));
  if (finders.length > 0)
    for await (const document of documents)
      if ((document.split ?? 'train') === 'train')
        for (const { finder } of finders) finder.addTraining(document);
  return {
    statistics: counter.finish(),
    overlaps: finders.map(({ name, finder }) => ({ name, overlap: finder.finish() })),
  };
}
