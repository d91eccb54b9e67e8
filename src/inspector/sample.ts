/** Samples of test data that are the same every time. */
import { range } from '../base/collections';
import { InputError } from '../base/errors';
import type { ContrastiveItem, ContrastiveSet } from '../corpus/contrastive';
import { contextAt } from '../corpus/documents';
import { generateCorpus } from '../corpus/generated/generate';
import { referenceOf } from '../metrics/generative';
import type { AnalysisRequest } from './analysis';
import type { Library } from '../library/library';
import { findReadyMade } from '../library/ready-made/catalogue';
import { MAX_CONTEXT_SIZE } from './scene';
import { readSet, readTestDocuments } from '../library/stored/data';

/** At most `limit` of the values, spread evenly over them. */
export function spread<T>(values: readonly T[], limit: number): T[] {
  const count = Math.min(values.length, limit);
  return range(count).map((i) => values[Math.floor((i * values.length) / count)]);
}

/** About `limit` items. Mirrored twins stay together, so a model that sees no cue still scores exactly chance. */
export function sampleItems(items: readonly ContrastiveItem[], limit: number): ContrastiveItem[] {
  const groups: ContrastiveItem[][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group?.[0].source === item.source && group.length < item.candidates.length) group.push(item);
    else groups.push([item]);
  }
  return spread(groups, Math.ceil((limit * groups.length) / Math.max(1, items.length))).flat();
}

/** A ready-made model's contrastive set. A generator draws it first, so no training documents are needed. */
export function heldOutSet(modelId: string): ContrastiveSet {
  const testSet = findReadyMade(modelId)?.testSet;
  if (!testSet) throw new InputError(`The model “${modelId}” comes with no test set.`);
  return generateCorpus(testSet.generator, { ...testSet.options, documents: 1 }).sets[0];
}

/** The sentences of a corpus become items with no candidates. */
export async function readSample(
  library: Library,
  { data, limit }: AnalysisRequest,
): Promise<ContrastiveSet & { total: number }> {
  const hasReference = (item: ContrastiveItem): boolean => !!referenceOf(item);
  if (data.collection !== 'corpora') {
    const set = data.collection === 'sets' ? await readSet(library, data.id) : heldOutSet(data.id);
    const items = set.items.filter(hasReference);
    return { ...set, items: sampleItems(items, limit), total: items.length };
  }
  const places = (await readTestDocuments(library, data.id)).flatMap((document) =>
    document.pairs.flatMap((pair, index) => (pair.target === '' ? [] : { document, index, ...pair })),
  );
  const items = spread(places, limit).map(({ document, index, source, target }): ContrastiveItem => {
    const { source: sourceContext, target: targetContext } = contextAt(document, index, MAX_CONTEXT_SIZE);
    return {
      sourceContext,
      targetContext,
      source,
      reference: target,
      candidates: [],
      answer: null,
      tags: {},
    };
  });
  return { name: (await library.get('corpora', data.id)).name, family: 'segue', items, total: places.length };
}
