/**
 * The PCG64 generator, seeded and sampled as NumPy's `default_rng` does it. sacreBLEU draws its resamples from
 * that, so with the same seed our p-values and intervals are sacreBLEU's, and not merely close to them.
 */

const WORD = 2 ** 32;
/** The 128-bit multiplier, least significant word first. */
const [M0, M1, M2, M3] = [0x9fccf645, 0x4385df64, 0x1fc65da4, 0x2360ed05];

function hasher(start: number, multiplier: number): (value: number) => number {
  let constant = start;
  return (value) => {
    const hash = Math.imul(value ^ constant, (constant = Math.imul(constant, multiplier)));
    return (hash ^ (hash >>> 16)) >>> 0;
  };
}

/** NumPy's SeedSequence: two 128-bit numbers from a 32-bit seed. */
function expandSeed(seed: number): [bigint, bigint] {
  const hashIn = hasher(0x43b0d7e5, 0x931e8875);
  const pool = [seed, 0, 0, 0].map(hashIn);
  for (let from = 0; from < 4; from++) {
    for (let to = 0; to < 4; to++) {
      if (from === to) continue;
      const mixed = Math.imul(0xca01f9dd, pool[to]) - Math.imul(0x4973f715, hashIn(pool[from]));
      pool[to] = mixed ^ (mixed >>> 16);
    }
  }
  const hashOut = hasher(0x8b51f9dd, 0x58f38ded);
  const next = (): bigint => {
    const [a, b, c, d] = pool.map((word) => BigInt(hashOut(word)));
    return (b << 96n) | (a << 64n) | (d << 32n) | c;
  };
  return [next(), next()];
}

function toWords(value: bigint): Uint32Array {
  return Uint32Array.from([0n, 32n, 64n, 96n], (shift) => Number(BigInt.asUintN(32, value >> shift)));
}

/** The bits above the low word of a sum. The sum may be rounded, since its low word is known exactly. */
function carry(roughSum: number, lowWord: number): number {
  return Math.floor((roughSum - lowWord) / WORD + 0.5);
}

export class Pcg64 {
  private readonly state: Uint32Array;
  private readonly increment: Uint32Array;
  /** The two halves of the latest 64-bit output. */
  private readonly output = new Uint32Array(2);
  private used = 2;
  private bits = 0;
  private bitsLeft = 0;

  constructor(seed: number) {
    const [start, stream] = expandSeed(seed);
    const increment = (stream << 1n) | 1n;
    this.increment = toWords(increment);
    this.state = toWords(increment + start);
    this.step();
  }

  /** An integer in [0, limit), by Lemire's method. */
  below(limit: number): number {
    for (;;) {
      const value = this.uint32();
      const low = Math.imul(value, limit) >>> 0;
      if (low >= limit || low >= WORD % limit) return carry(value * limit, low);
    }
  }

  coin(): boolean {
    if (this.bitsLeft === 0) [this.bits, this.bitsLeft] = [this.uint32(), 32];
    return ((this.bits >>> (32 - this.bitsLeft--)) & 1) === 1;
  }

  private uint32(): number {
    if (this.used === 2) {
      this.step();
      this.used = 0;
    }
    return this.output[this.used++];
  }

  /** state = state × multiplier + increment; the output is its halves, exclusive-ored and rotated. */
  private step(): void {
    const { state, increment, output } = this;
    const { imul } = Math;
    const a = state[0];
    const b = state[1];
    const c = state[2];
    let rest = increment[0];
    state[0] = imul(a, M0) + rest;
    rest = increment[1] + carry(a * M0 + rest, state[0]);
    state[1] = imul(a, M1) + imul(b, M0) + rest;
    rest = increment[2] + carry(a * M1 + b * M0 + rest, state[1]);
    state[2] = imul(a, M2) + imul(b, M1) + imul(c, M0) + rest;
    rest = increment[3] + carry(a * M2 + b * M1 + c * M0 + rest, state[2]);
    state[3] = imul(a, M3) + imul(b, M2) + imul(c, M1) + imul(state[3], M0) + rest;

    const swap = state[3] >>> 31;
    const turn = (state[3] >>> 26) & 31;
    const low = state[swap] ^ state[swap + 2];
    const high = state[1 - swap] ^ state[3 - swap];
    output[0] = (low >>> turn) | ((high << 1) << (31 - turn));
    output[1] = (high >>> turn) | ((low << 1) << (31 - turn));
  }
}
