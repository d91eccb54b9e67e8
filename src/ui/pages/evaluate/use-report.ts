import type { Report, ReportSettings } from '../../../evaluation/report/types';
import { useAsync, type Loaded } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { data } from '../../workers/data';

/** An evaluation's report, made again when it gains a system. Keep `settings` stable. */
export function useReport(evaluationId: string, settings?: Partial<ReportSettings>): Loaded<Report> {
  const record = useLibrary(({ evaluations }) => evaluations.find(({ id }) => id === evaluationId));
  const loaded = useAsync(() => data.buildReport(evaluationId, settings), [evaluationId, record, settings]);
  return loaded.value && loaded.value.id !== evaluationId ? { loading: true } : loaded;
}
