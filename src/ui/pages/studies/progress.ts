import { sum } from '../../../base/collections';
import type { StudyProgress } from '../../../studies/engine-api';
import type { StudyRecord } from '../../../library/records';
import { useLibrary } from '../../stores/library';
import { useRuns } from '../../stores/runs';

/** Testing a system takes about this share of the time of training a model. */
const TEST_WEIGHT = 0.2;

function describe({ recipe, runs }: StudyRecord, progress: StudyProgress): string {
  const at = runs.findIndex(({ seed }) => seed === progress.seed);
  const run = runs.length > 1 ? `, seed ${at + 1} of ${runs.length}` : '';
  if (progress.stage === 'prepare') return `Preparing the text${run}`;
  if (progress.stage === 'distil') return `The teacher translates the data${run}`;
  if (progress.stage === 'evaluate') return `Testing ${progress.system}${run}`;
  return `Training ${recipe.models[runs[at].modelIds.indexOf(progress.modelId)].name}${run}`;
}

/** How far the whole study has got, over all its seeds, and how many of those are finished. */
export function useStudyProgress(study: StudyRecord): { label: string; fraction: number; seedsDone: number } {
  const { models, evaluations } = useLibrary();
  const run = useRuns((runs) => runs[study.id]);
  const systems = study.recipe.systems.length;
  const trained = study.runs
    .flatMap(({ modelIds }) => modelIds)
    .map((id) => {
      const { state, training } = models.find((model) => model.id === id) ?? {};
      if (state?.stopped) return 1;
      return run?.models[id]?.fraction ?? (state && training ? state.step / training.steps : 0);
    });
  const tested = study.runs.map(
    ({ evaluationId }) => evaluations.find(({ id }) => id === evaluationId)?.systems.length ?? 0,
  );
  return {
    label: run?.progress ? describe(study, run.progress) : 'The whole study',
    fraction:
      (sum(trained) + TEST_WEIGHT * sum(tested)) / (trained.length + TEST_WEIGHT * systems * tested.length),
    seedsDone: tested.filter((count) => count >= systems).length,
  };
}
