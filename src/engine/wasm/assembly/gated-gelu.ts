/** GELU's tanh approximation is z × sigmoid(LINEAR × z + CUBIC × z³), since 1 + tanh(u) = 2 sigmoid(2u). */
import { at, dropoutFactor, fma, shareStart, sigmoid } from './vector';

/** 2√(2/π) */
const LINEAR: f32 = 1.5957691216057308;
const CUBIC: f32 = LINEAR * 0.044715;

function opening(z: v128): v128 {
  return sigmoid(f32x4.mul(z, fma(f32x4.mul(z, z), f32x4.splat(CUBIC), f32x4.splat(LINEAR))));
}

export function gatedGelu(
  part: i32,
  parts: i32,
  _scratch: usize,
  gate: usize,
  x: usize,
  out: usize,
  length: i32,
  key: u32,
  threshold: u32,
  scale: f32,
): void {
  const end = shareStart(length, part + 1, parts, 16);
  for (let i = shareStart(length, part, parts, 16); i < end; i += 4) {
    const z = v128.load(at(gate, i));
    let y = f32x4.mul(f32x4.mul(z, opening(z)), v128.load(at(x, i)));
    if (threshold) y = f32x4.mul(y, dropoutFactor(key + i, threshold, scale));
    v128.store(at(out, i), y);
  }
}

export function gatedGeluGradient(
  part: i32,
  parts: i32,
  _scratch: usize,
  gate: usize,
  x: usize,
  gradient: usize,
  gateGradient: usize,
  xGradient: usize,
  length: i32,
  key: u32,
  threshold: u32,
  scale: f32,
): void {
  const end = shareStart(length, part + 1, parts, 16);
  const one = f32x4.splat(1);
  for (let i = shareStart(length, part, parts, 16); i < end; i += 4) {
    let g = v128.load(at(gradient, i));
    if (threshold) g = f32x4.mul(g, dropoutFactor(key + i, threshold, scale));
    const z = v128.load(at(gate, i));
    const s = opening(z);
    const steepness = fma(f32x4.mul(z, z), f32x4.splat(3 * CUBIC), f32x4.splat(LINEAR));
    const slope = f32x4.mul(s, fma(f32x4.mul(z, f32x4.sub(one, s)), steepness, one));
    v128.store(at(gateGradient, i), f32x4.mul(f32x4.mul(g, v128.load(at(x, i))), slope));
    v128.store(at(xGradient, i), f32x4.mul(g, f32x4.mul(z, s)));
  }
}
