/** The learning rate and the stopping rule. Both follow from the step and the validations so far. */
import type { TrainingState } from '../../library/records';
import type { TrainingSettings } from '../../library/settings';

type Validations = TrainingState['validations'];

/** For each validation, how many in a row up to it have failed to beat the best perplexity. */
function failuresInARow(validations: Validations): number[] {
  let best = Infinity;
  let failures = 0;
  return validations.map(({ perplexity }) => {
    failures = perplexity < best ? 0 : failures + 1;
    best = Math.min(best, perplexity);
    return failures;
  });
}

export function latestIsBest(validations: Validations): boolean {
  return failuresInARow(validations).at(-1) === 0;
}

/** `step` counts from 1. */
export function learningRate(settings: TrainingSettings, step: number, validations: Validations): number {
  const { schedule } = settings;
  if (step < schedule.warmup) return (settings.learningRate * step) / schedule.warmup;
  if (schedule.kind === 'inverse-sqrt') return settings.learningRate * Math.sqrt(schedule.warmup / step);
  if (schedule.kind === 'linear')
    return (settings.learningRate * (settings.steps + 1 - step)) / (settings.steps + 1 - schedule.warmup);
  const plateaus = failuresInARow(validations).filter(
    (count) => count > 0 && count % schedule.patience === 0,
  );
  return settings.learningRate * schedule.factor ** plateaus.length;
}

export function stopReason(
  settings: TrainingSettings,
  { step, validations }: TrainingState,
): TrainingState['stopped'] {
  if (step >= settings.steps) return 'steps';
  return (failuresInARow(validations).at(-1) ?? 0) >= settings.patience ? 'no-progress' : undefined;
}
