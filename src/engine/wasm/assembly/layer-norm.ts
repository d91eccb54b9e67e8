import { at, fma, shareStart, sumLanes } from './vector';

function meanOf(x: usize, width: i32): f32 {
  let total = f32x4.splat(0);
  for (let i = 0; i < width; i += 8)
    total = f32x4.add(total, f32x4.add(v128.load(at(x, i)), v128.load(at(x, i), 16)));
  return sumLanes(total) / <f32>width;
}

function inverseDeviation(x: usize, width: i32, mean: v128, epsilon: f32): f32 {
  let total = f32x4.splat(0);
  for (let i = 0; i < width; i += 8) {
    const a = f32x4.sub(v128.load(at(x, i)), mean);
    const b = f32x4.sub(v128.load(at(x, i), 16), mean);
    total = f32x4.add(total, fma(a, a, f32x4.mul(b, b)));
  }
  return 1 / sqrt(sumLanes(total) / <f32>width + epsilon);
}

function normalised(x: usize, mean: v128, inverse: v128): v128 {
  return f32x4.mul(f32x4.sub(v128.load(x), mean), inverse);
}

export function layerNorm(
  part: i32,
  parts: i32,
  _scratch: usize,
  x: usize,
  gain: usize,
  bias: usize,
  out: usize,
  rows: i32,
  width: i32,
  epsilon: f32,
  centred: bool,
): void {
  const end = shareStart(rows, part + 1, parts, 16);
  for (let row = shareStart(rows, part, parts, 16); row < end; row++) {
    const from = at(x, row * width);
    const to = at(out, row * width);
    const mean = f32x4.splat(centred ? meanOf(from, width) : 0);
    const inverse = f32x4.splat(inverseDeviation(from, width, mean, epsilon));
    for (let i = 0; i < width; i += 4) {
      const unit = normalised(at(from, i), mean, inverse);
      const shift = bias ? v128.load(at(bias, i)) : f32x4.splat(0);
      v128.store(at(to, i), fma(unit, v128.load(at(gain, i)), shift));
    }
  }
}

/** The gradient of x. Leaves each row's mean and inverse deviation in `statistics`. */
export function layerNormGradient(
  part: i32,
  parts: i32,
  _scratch: usize,
  x: usize,
  gain: usize,
  gradient: usize,
  xGradient: usize,
  statistics: usize,
  rows: i32,
  width: i32,
  epsilon: f32,
  centred: bool,
): void {
  const end = shareStart(rows, part + 1, parts, 16);
  for (let row = shareStart(rows, part, parts, 16); row < end; row++) {
    const from = at(x, row * width);
    const upstream = at(gradient, row * width);
    const mean = f32x4.splat(centred ? meanOf(from, width) : 0);
    const inverse = f32x4.splat(inverseDeviation(from, width, mean, epsilon));
    v128.store32_lane(at(statistics, 2 * row), mean, 0);
    v128.store32_lane(at(statistics, 2 * row + 1), inverse, 0);

    let total = f32x4.splat(0);
    let alongX = f32x4.splat(0);
    for (let i = 0; i < width; i += 4) {
      const g = f32x4.mul(v128.load(at(upstream, i)), v128.load(at(gain, i)));
      total = f32x4.add(total, g);
      alongX = fma(g, normalised(at(from, i), mean, inverse), alongX);
    }
    total = f32x4.splat(centred ? sumLanes(total) / <f32>width : 0);
    alongX = f32x4.splat(sumLanes(alongX) / <f32>width);
    for (let i = 0; i < width; i += 4) {
      const g = f32x4.mul(v128.load(at(upstream, i)), v128.load(at(gain, i)));
      const projected = fma(normalised(at(from, i), mean, inverse), alongX, total);
      v128.store(at(xGradient, row * width + i), f32x4.mul(f32x4.sub(g, projected), inverse));
    }
  }
}

export function layerNormParameterGradients(
  part: i32,
  parts: i32,
  _scratch: usize,
  x: usize,
  gradient: usize,
  statistics: usize,
  gainGradient: usize,
  biasGradient: usize,
  rows: i32,
  width: i32,
): void {
  const start = shareStart(width, part, parts, 16);
  const end = shareStart(width, part + 1, parts, 16);
  for (let row = 0; row < rows; row++) {
    const mean = v128.load32_splat(at(statistics, 2 * row));
    const inverse = v128.load32_splat(at(statistics, 2 * row + 1));
    for (let i = start; i < end; i += 4) {
      const g = v128.load(at(gradient, row * width + i));
      const unit = normalised(at(x, row * width + i), mean, inverse);
      v128.store(at(gainGradient, i), fma(g, unit, v128.load(at(gainGradient, i))));
      if (biasGradient) v128.store(at(biasGradient, i), f32x4.add(g, v128.load(at(biasGradient, i))));
    }
  }
}
