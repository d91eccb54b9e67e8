/** The most arithmetic that WebAssembly can do on one core: independent multiply-adds that touch no memory. */
import { range } from '../src/base/collections';

/** Enough chains to hide an instruction's latency, and few enough to stay in x86's 16 vector registers. */
const CHAINS = 12;
const ITERATIONS = 10_000_000;

const [LOOP, END, BRANCH_IF, GET, SET, TEE, I32_CONST, I32_SUB] = [
  0x03, 0x0b, 0x0d, 0x20, 0x21, 0x22, 0x41, 0x6b,
];
const [I32, F32, V128, FUNCTION, NO_RESULT] = [0x7f, 0x7d, 0x7b, 0x60, 0x40];
const SPLAT = [0xfd, 0x13];
const FIRST_LANE = [0xfd, 0x1f, 0];
const ADD = [0xfd, 0xe4, 0x01];
const RELAXED_MADD = [0xfd, 0x85, 0x02];

/** Prefixed with its length, as a two-byte LEB128. */
const sized = (bytes: number[]): number[] => [0x80 | (bytes.length & 0x7f), bytes.length >> 7, ...bytes];

/** `run(iterations, x)`. Local 2 is x in every lane, and each chain has a local after it. */
function assemble(): Uint8Array<ArrayBuffer> {
  const chains = range(CHAINS).map((i) => 3 + i);
  const body = [
    ...[1, CHAINS + 1, V128, GET, 1, ...SPLAT, SET, 2],
    // Different starting values, so that the compiler cannot merge the chains.
    ...chains.flatMap((chain) => [GET, chain - 1, GET, 2, ...ADD, SET, chain]),
    ...[LOOP, NO_RESULT],
    ...chains.flatMap((chain) => [GET, 2, GET, 2, GET, chain, ...RELAXED_MADD, SET, chain]),
    ...[GET, 0, I32_CONST, 1, I32_SUB, TEE, 0, BRANCH_IF, 0, END],
    ...[GET, 2, ...chains.flatMap((chain) => [GET, chain, ...ADD]), ...FIRST_LANE, END],
  ];
  const [types, functions, exports, code] = [1, 3, 7, 10];
  return Uint8Array.from([
    ...[0, ...Buffer.from('asm'), 1, 0, 0, 0],
    ...[types, ...sized([1, FUNCTION, 2, I32, F32, 1, F32])],
    ...[functions, ...sized([1, 0])],
    ...[exports, ...sized([1, 3, ...Buffer.from('run'), 0, 0])],
    ...[code, ...sized([1, ...sized(body)])],
  ]);
}

/** Each call returns the floating-point operations that it did. Relaxed SIMD must be on. */
export function peakLoop(): () => Promise<number> {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(assemble()));
  const run = exports.run as (iterations: number, x: number) => number;
  return async () => {
    run(ITERATIONS, 0.5);
    return ITERATIONS * CHAINS * 4 * 2;
  };
}
