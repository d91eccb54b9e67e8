import { device } from '../engine/device';

/** Awaited between pieces of long work with the share done. It may let other work in, or throw to stop. */
export type Pacer = (fraction: number) => Promise<void>;

/** The pacer of a part of some work, from `from` to `to` of the whole. */
export function partOf(pace: Pacer | undefined, from: number, to: number): Pacer | undefined {
  return pace && ((fraction) => pace(from + fraction * (to - from)));
}

/** Tokens in a batch outside training: a CPU wants them in its cache, while a GPU wants few round trips. */
export function batchTokenLimit(): number {
  return device().info.kind === 'wasm' ? 2_048 : 8_192;
}
