/** The report that the page would give for some systems, though nothing is stored. */
import { fingerprintOf } from '../../base/hash';
import { reportOn } from '../report/build';
import type { EvaluationData, SystemData } from '../report/data';
import type { Report, ReportSettings } from '../report/types';
import type { FileSystem, TestData } from './systems';

export const DATA_ID = 'data';

export function reportOnFiles(
  { card, set, documents }: TestData,
  files: readonly FileSystem[],
  settings: Partial<ReportSettings>,
): Report {
  const common = { ...card, id: DATA_ID, createdAt: 0, hash: fingerprintOf(set?.items ?? documents) };
  const systems = files.map(({ name, files: names, outputs }, at): SystemData => ({
    id: String(at),
    name,
    origin: { kind: 'files', files: names },
    outputs: set ? { sets: { [DATA_ID]: outputs } } : { corpus: outputs, sets: {} },
  }));
  const record = { ...common, setIds: set ? [DATA_ID] : [], systems };
  const pairs = documents?.flatMap((document) => document.pairs).length ?? 0;
  const data: EvaluationData = {
    record,
    systems,
    sets: set ? [{ record: { ...common, family: set.family, items: set.items.length }, set }] : [],
    corpus: documents && {
      record: { ...common, documents: documents.length, pairs, hasReferences: true, chunks: [] },
      documents,
    },
  };
  return reportOn(data, settings);
}
