import { useLocation } from 'wouter';
import type { StudyRecord } from '../library/records';
import { useAction, type Action } from './hooks';
import { useLibrary } from './stores/library';
import { resumeStudy, startStudy } from './stores/runs';

const RECIPE = 'quickstart';

/** The user's latest quick start, if there is one, and the action that starts or resumes it and shows it. */
export function useQuickStart(): { study?: StudyRecord; train: Action<[]> } {
  const [, navigate] = useLocation();
  const study = useLibrary(({ studies }) => studies.find(({ recipe }) => recipe.name === RECIPE));
  const train = useAction(async () => {
    const unfinished = study?.status === 'finished' ? undefined : study;
    if (unfinished) resumeStudy(unfinished.id);
    navigate(`/train/${unfinished?.id ?? (await startStudy({ recipe: RECIPE }))}`);
  });
  return { study, train };
}
