/** The metric settings that were changed for each evaluation, so that it shows the same figures on the next visit. */
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { ReportSettings } from '../../evaluation/report/types';

type Changes = Partial<ReportSettings>;

const useStore = create<{ byEvaluation: Record<string, Changes | undefined> }>()(
  persist(() => ({ byEvaluation: {} }), { name: 'segue-metric-settings', version: 1 }),
);

export const useMetricSettings = (evaluationId: string): Changes | undefined =>
  useStore(({ byEvaluation }) => byEvaluation[evaluationId]);

/** Undefined goes back to the defaults. */
export function setMetricSettings(evaluationId: string, changes: Changes | undefined): void {
  useStore.setState(({ byEvaluation }) => ({ byEvaluation: { ...byEvaluation, [evaluationId]: changes } }));
}
