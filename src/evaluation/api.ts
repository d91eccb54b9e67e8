/** What the Evaluate page asks of the data worker. */
import type { Library } from '../library/library';
import { reportOn } from './report/build';
import { readEvaluation, type EvaluationData } from './report/data';
import {
  listDifferences,
  listItems,
  type DiffQuery,
  type DiffRow,
  type ItemQuery,
  type ItemRow,
  type Listing,
} from './report/examples';
import type { Report, ReportSettings } from './report/types';
import { createOutsideApi, type OutsideApi } from './outside/outside';

export interface ReportApi extends OutsideApi {
  buildReport(evaluationId: string, settings?: Partial<ReportSettings>): Promise<Report>;
  listItems(evaluationId: string, query: ItemQuery): Promise<Listing<ItemRow>>;
  listDifferences(evaluationId: string, query: DiffQuery): Promise<Listing<DiffRow>>;
}

export function createReportApi(library: Library): ReportApi {
  /** The evaluation last reported on, so that paging through its sentences does not read it again. */
  let open: EvaluationData | undefined;

  async function opened(evaluationId: string): Promise<EvaluationData> {
    return open?.record.id === evaluationId ? open : readEvaluation(library, evaluationId);
  }

  return {
    ...createOutsideApi(library),
    async buildReport(evaluationId, settings) {
      open = await readEvaluation(library, evaluationId);
      return reportOn(open, settings);
    },
    listItems: async (evaluationId, query) => listItems(await opened(evaluationId), query),
    listDifferences: async (evaluationId, query) => listDifferences(await opened(evaluationId), query),
  };
}
