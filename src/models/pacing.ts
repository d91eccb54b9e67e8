import { device } from '../engine/device';
import type { Architecture } from '../library/settings';
import { cachedBytes } from './model-size';

/** Awaited between pieces of long work with the share done. It may let other work in, or throw to stop. */
export type Pacer = (fraction: number) => Promise<void>;

/** The pacer of a part of some work, from `from` to `to` of the whole. */
export function partOf(pace: Pacer | undefined, from: number, to: number): Pacer | undefined {
  return pace && ((fraction) => pace(from + fraction * (to - from)));
}

/** For a batch's sources. Beam search may cache six times as much again, since translations can run long. */
const CACHE_BYTES = 48 * 2 ** 20;

/**
 * Tokens in a batch outside training: a CPU wants them in its cache, while a GPU wants few round trips. A large
 * model gets fewer, so that its keys and values fit in a tab.
 */
export function batchTokenLimit(architecture: Architecture): number {
  return Math.min(device().info.kind === 'wasm' ? 2_048 : 8_192, CACHE_BYTES / cachedBytes(architecture));
}
