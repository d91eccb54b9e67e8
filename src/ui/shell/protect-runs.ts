import { activeStudyIds, useRuns } from '../stores/runs';
import { engine } from '../workers/engine';
import { keepAwake } from './keep-awake';

/** While a study runs, keeps the screen awake, and saves a checkpoint when the tab is hidden and may be frozen. */
export function protectRuns(): void {
  let letSleep: (() => void) | undefined;

  useRuns.subscribe((runs) => {
    if (activeStudyIds(runs).length > 0) {
      letSleep ??= keepAwake();
    } else {
      letSleep?.();
      letSleep = undefined;
    }
  });
  document.addEventListener('visibilitychange', () => {
    // If the engine has failed, the study's own call reports it.
    if (document.hidden && activeStudyIds().length > 0) engine.checkpointSoon().catch(() => {});
  });
}
