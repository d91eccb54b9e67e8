/** Which parameters a run leaves as they are. They need no gradient and none of Adam's moments. */
import type { Architecture, TrainingSettings } from '../../library/settings';

export type Freeze = TrainingSettings['freeze'];

/**
 * `name` is as in `parameterShapes`. The output bias and a stack's last norm always train. An untied output
 * projection goes with the embedding, and a stack's relative bias with its first layer.
 */
export function isFrozen(name: string, freeze: Freeze = {}): boolean {
  const [stack, part] = name.split('.');
  const layer = part === 'relativeBias' ? 0 : Number(part);
  if (stack === 'encoder' || stack === 'decoder') return layer < (freeze[stack] ?? 0);
  return (name === 'embedding' || name === 'output.weight') && freeze.embedding === true;
}

export const FREEZE_LEVELS = ['none', 'embedding', 'encoder', 'most'] as const;
export type FreezeLevel = (typeof FREEZE_LEVELS)[number];

/** Each level freezes what the one before it does, and more. `most` leaves the top layer of each stack. */
export function freezeAt(level: FreezeLevel, { encoderLayers, decoderLayers }: Architecture): Freeze {
  if (level === 'none') return undefined;
  if (level === 'embedding') return { embedding: true };
  return {
    embedding: true,
    encoder: encoderLayers - 1,
    ...(level === 'most' && { decoder: decoderLayers - 1 }),
  };
}
