/** Helpers on vectors of four floats. */

export const RELU = 1;
export const SWISH = 2;

/** Where share `part` of `count` things starts, as a multiple of `unit`; share `parts` starts at the end. */
export function shareStart(count: i32, part: i32, parts: i32, unit: i32): i32 {
  const units = <i64>((count + unit - 1) / unit);
  return min(count, <i32>((units * part) / parts) * unit);
}

/** The address of element `index`. */
export function at(base: usize, index: i32): usize {
  return base + ((<usize>index) << 2);
}

/** a × b + c, in one instruction where the engine has relaxed SIMD. */
export function fma(a: v128, b: v128, c: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f32x4.relaxed_madd(a, b, c);
  return f32x4.add(f32x4.mul(a, b), c);
}

export function sumLanes(x: v128): f32 {
  const pairs = f32x4.add(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function maxLanes(x: v128): f32 {
  const pairs = f32x4.pmax(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

/**
 * eˣ = 2ⁿ × eʳ with |r| ≤ ln 2 / 2, and eʳ by its Taylor series. Below -60 it gives zero, which keeps slow
 * subnormal numbers out of everything after it. x must be under 88.
 */
export function exp(x: v128): v128 {
  // Adding 1.5 × 2²³ rounds to an integer and leaves it in the low bits; 127 is the exponent's bias.
  const rounder = f32x4.splat(12582912 + 127);
  const shifted = fma(x, f32x4.splat(<f32>Math.LOG2E), rounder);
  const n = f32x4.sub(shifted, rounder);
  // ln 2 in two parts, the first of which multiplies exactly.
  const r = fma(n, f32x4.splat(<f32>(0.693359375 - Math.LN2)), fma(n, f32x4.splat(-0.693359375), x));
  let series = fma(r, f32x4.splat(<f32>(1.0 / 720)), f32x4.splat(<f32>(1.0 / 120)));
  series = fma(series, r, f32x4.splat(<f32>(1.0 / 24)));
  series = fma(series, r, f32x4.splat(<f32>(1.0 / 6)));
  series = fma(series, r, f32x4.splat(0.5));
  series = fma(series, r, f32x4.splat(1));
  series = fma(series, r, f32x4.splat(1));
  return v128.andnot(f32x4.mul(series, i32x4.shl(shifted, 23)), f32x4.lt(x, f32x4.splat(-60)));
}

export function sigmoid(x: v128): v128 {
  const one = f32x4.splat(1);
  return f32x4.div(one, f32x4.add(one, exp(f32x4.pmin(f32x4.neg(x), f32x4.splat(60)))));
}

/** Dropout's factor, 0 or `scale`, for four elements; `counter` is the first one's index plus the key. */
export function dropoutFactor(counter: u32, threshold: u32, scale: f32): v128 {
  let x = i32x4.add(i32x4.splat(counter), i32x4(0, 1, 2, 3));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 16)), i32x4.splat(0x7feb352d));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), i32x4.splat(0x846ca68b));
  x = v128.xor(x, i32x4.shr_u(x, 16));
  return v128.and(i32x4.ge_u(x, i32x4.splat(threshold)), f32x4.splat(scale));
}

/** The largest of `count` floats, a multiple of 4. */
export function maxOf(values: usize, count: i32): f32 {
  let best = v128.load(values);
  for (let i = 4; i < count; i += 4) best = f32x4.pmax(best, v128.load(at(values, i)));
  return maxLanes(best);
}

/** Writes exp(value - shift) for `count` floats, a multiple of 4, and returns their sum. */
export function exponentiate(out: usize, values: usize, count: i32, shift: f32): f32 {
  const shifts = f32x4.splat(shift);
  let total = f32x4.splat(0);
  for (let i = 0; i < count; i += 4) {
    const e = exp(f32x4.sub(v128.load(at(values, i)), shifts));
    v128.store(at(out, i), e);
    total = f32x4.add(total, e);
  }
  return sumLanes(total);
}

export function fill(values: usize, from: i32, to: i32, value: f32): void {
  for (let i = from; i < to; i++) store<f32>(at(values, i), value);
}
