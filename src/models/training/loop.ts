/** The training loop: update, log, validate, stop early, save. */
import { breathe } from '../../base/breathe';
import { sum } from '../../base/collections';
import type { Probe, TrainingState } from '../../library/records';
import type { TrainingSettings } from '../../library/settings';
import { diverged } from './checkpoint';
import type { BatchStream, Examples } from './examples';
import { latestIsBest, learningRate, stopReason } from './schedule';
import type { Trainer } from './trainer';

/** The loss curve has at most about this many points. */
const LOSS_POINTS = 200;

export interface Run {
  trainer: Trainer;
  settings: TrainingSettings;
  batches: BatchStream;
  dev: Examples;
  /** Updated in place. */
  state: TrainingState;
}

export interface LoopHooks {
  /** Measured at each validation, for the record alone. */
  probe?(): Promise<Probe>;
  afterStep(validated: boolean): Promise<void> | void;
  /** Asked after each step: `save` wants a checkpoint now, and `pause` wants one and then an end. */
  request(): 'save' | 'pause' | undefined;
  /** `best` is true when the weights are the best on the dev data so far. */
  save(best: boolean): Promise<void>;
}

/** Trains until the stopping rule ends the run, which sets `state.stopped`, or until asked to pause. */
export async function train(
  { trainer, settings, batches, dev, state }: Run,
  hooks: LoopHooks,
): Promise<void> {
  const logEvery = Math.min(settings.validateEvery, Math.max(5, Math.round(settings.steps / LOSS_POINTS)));
  const started = performance.now() - 1_000 * state.seconds;
  while (!state.stopped) {
    const step = state.step + 1;
    const batch = batches.next(settings.batchTokens);
    await trainer.update(batch, step, learningRate(settings, step, state.validations), breathe);
    state.step = step;
    state.tokens += sum(batch.map(({ target }) => target.length));

    const request = hooks.request();
    const validates = step % settings.validateEvery === 0 || step === settings.steps;
    if (step === 1 || step % logEvery === 0 || validates || request) {
      const loss = await trainer.takeLoss();
      if (!Number.isFinite(loss)) throw diverged();
      state.losses.push({ step, loss });
    }
    if (validates) {
      const perplexity = await trainer.perplexity(dev, breathe);
      if (!Number.isFinite(perplexity)) throw diverged();
      state.validations.push({ step, perplexity, ...(hooks.probe && { probe: await hooks.probe() }) });
      state.stopped = stopReason(settings, state);
    }
    state.seconds = (performance.now() - started) / 1_000;
    if (validates || request) await hooks.save(validates && latestIsBest(state.validations));
    await hooks.afterStep(validates);
    if (request === 'pause') return;
  }
}
