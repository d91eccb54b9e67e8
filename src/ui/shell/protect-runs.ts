import { activeStudyIds, useRuns } from '../stores/runs';
import { engine } from '../workers/engine';

/** While a study runs, keeps the screen awake, and saves a checkpoint when the tab is hidden and may be frozen. */
export function protectRuns(): void {
  let wakeLock: Promise<WakeLockSentinel | undefined> | undefined;

  function updateWakeLock(): void {
    if (activeStudyIds().length > 0 && !document.hidden) {
      // Absent on insecure origins, and refused on a low battery.
      wakeLock ??= navigator.wakeLock?.request('screen').catch(() => undefined);
    } else {
      void wakeLock?.then((lock) => lock?.release());
      wakeLock = undefined;
    }
  }

  useRuns.subscribe(updateWakeLock);
  document.addEventListener('visibilitychange', () => {
    updateWakeLock();
    // If the engine has failed, the study's own call reports it.
    if (document.hidden && activeStudyIds().length > 0) engine.checkpointSoon().catch(() => {});
  });
}
