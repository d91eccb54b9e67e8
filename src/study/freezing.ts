/** Which parameters a run leaves as they are. They need no gradient and none of Adam's moments. */
import type { TrainingSettings } from './settings';

export type Freeze = TrainingSettings['freeze'];

/** `name` is as in `parameterShapes`. The output bias and a stack's last norm always train. */
export function isFrozen(name: string, freeze: Freeze = {}): boolean {
  const [stack, layer] = name.split('.');
  if (stack === 'encoder' || stack === 'decoder') return Number(layer) < (freeze[stack] ?? 0);
  return name === 'embedding' && freeze.embedding === true;
}
