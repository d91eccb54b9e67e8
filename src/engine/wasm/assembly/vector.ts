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

function maxLanes(x: v128): f32 {
  const pairs = f32x4.pmax(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

// V8 rebuilds a constant vector with three instructions wherever a loop uses it, but loads one with one.
/** Adding 1.5 × 2²³ rounds to an integer and leaves it in the low bits; 127 is the exponent's bias. */
const ROUNDER = memory.data<f32>([12582912 + 127]);
const LOG2_E = memory.data<f32>([1.4426950408889634]);
/** Minus ln 2 in two parts, the first of which multiplies exactly. */
const MINUS_LN2 = memory.data<f32>([-0.693359375, 2.1219444005471377e-4]);
const INVERSE_FACTORIALS = memory.data<f32>([1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1]);
const LEAST_EXPONENT = memory.data<f32>([-60]);
const HASH_FACTORS = memory.data<u32>([0x7feb352d, 0x846ca68b]);
const LANES = memory.data<i32>([0, 1, 2, 3]);

/**
 * eˣ = 2ⁿ × eʳ with |r| ≤ ln 2 / 2, and eʳ by its Taylor series. Below -60 it gives zero, which keeps slow
 * subnormal numbers out of everything after it. x must be under 88.
 */
function exp(x: v128): v128 {
  const rounder = v128.load32_splat(ROUNDER);
  const shifted = fma(x, v128.load32_splat(LOG2_E), rounder);
  const n = f32x4.sub(shifted, rounder);
  const r = fma(n, v128.load32_splat(MINUS_LN2, 4), fma(n, v128.load32_splat(MINUS_LN2), x));
  let series = fma(r, v128.load32_splat(INVERSE_FACTORIALS), v128.load32_splat(INVERSE_FACTORIALS, 4));
  series = fma(series, r, v128.load32_splat(INVERSE_FACTORIALS, 8));
  series = fma(series, r, v128.load32_splat(INVERSE_FACTORIALS, 12));
  series = fma(series, r, v128.load32_splat(INVERSE_FACTORIALS, 16));
  const one = v128.load32_splat(INVERSE_FACTORIALS, 20);
  series = fma(fma(series, r, one), r, one);
  const negligible = f32x4.lt(x, v128.load32_splat(LEAST_EXPONENT));
  return v128.andnot(f32x4.mul(series, i32x4.shl(shifted, 23)), negligible);
}

export function sigmoid(x: v128): v128 {
  const one = f32x4.splat(1);
  return f32x4.div(one, f32x4.add(one, exp(f32x4.pmin(f32x4.neg(x), f32x4.splat(60)))));
}

/** Dropout's factor, 0 or `scale`, for four elements; `counter` is the first one's index plus the key. */
export function dropoutFactor(counter: u32, threshold: u32, scale: f32): v128 {
  let x = i32x4.add(i32x4.splat(counter), v128.load(LANES));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 16)), v128.load32_splat(HASH_FACTORS));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), v128.load32_splat(HASH_FACTORS, 4));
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
