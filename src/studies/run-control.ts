/** The link between a running study and whoever started it: progress goes out, requests to pause come in. */
import { breathe } from '../base/breathe';
import type { Pacer } from '../models/pacing';
import type { StudyProgress } from './engine-api';

const PROGRESS_INTERVAL_MS = 200;

/** Unwinds a study that was asked to pause. */
export class Paused extends Error {}

type Stage = Extract<StudyProgress, { stage: 'prepare' | 'distil' | 'evaluate' }>;
type StageName = Stage extends infer S
  ? S extends Stage
    ? Omit<S, 'studyId' | 'fraction' | 'secondsLeft'>
    : never
  : never;

export class RunControl {
  pauseWanted = false;
  checkpointWanted = false;
  private lastReport = -Infinity;

  constructor(
    readonly studyId: string,
    private readonly onProgress: (progress: StudyProgress) => void,
  ) {}

  throwIfPaused(): void {
    if (this.pauseWanted) throw new Paused();
  }

  /** Reports a few times a second at most, unless the news is `urgent`. */
  report(progress: () => StudyProgress, urgent = false): void {
    if (!urgent && performance.now() - this.lastReport < PROGRESS_INTERVAL_MS) return;
    this.lastReport = performance.now();
    this.onProgress(progress());
  }

  /** Announces a stage, and returns the pacer that reports its progress and stops it on a pause. */
  begin(stage: StageName): Pacer {
    const started = performance.now();
    const progress = (fraction: number): StudyProgress => ({
      ...stage,
      studyId: this.studyId,
      fraction,
      secondsLeft: fraction > 0.02 ? ((performance.now() - started) / 1_000) * (1 / fraction - 1) : null,
    });
    this.report(() => progress(0), true);
    return async (fraction) => {
      this.report(() => progress(fraction));
      await breathe();
      this.throwIfPaused();
    };
  }
}
