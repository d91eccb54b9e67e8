import { at, exponentiate, fill, fma, maxOf, shareStart, sumLanes } from './vector';

/** Overwrites all that has no probability: the padding, and the excluded token unless that is -1. */
function fillUnused(values: usize, vocabulary: i32, stride: i32, excluded: i32, value: f32): void {
  fill(values, vocabulary, stride, value);
  if (excluded >= 0) store<f32>(at(values, excluded), value);
}

export function softmaxLoss(
  part: i32,
  parts: i32,
  _scratch: usize,
  logits: usize,
  labels: usize,
  weights: usize,
  out: usize,
  rows: i32,
  vocabulary: i32,
  stride: i32,
  excluded: i32,
  smoothing: f32,
): void {
  const words = <f32>(vocabulary - <i32>(excluded >= 0));
  const end = shareStart(rows, part + 1, parts, 16);
  for (let row = shareStart(rows, part, parts, 16); row < end; row++) {
    const values = at(logits, row * stride);
    const label = at(values, load<i32>(at(labels, row)));
    const labelLogit = load<f32>(label);

    fillUnused(values, vocabulary, stride, excluded, 0);
    let sums = f32x4.splat(0);
    for (let i = 0; i < stride; i += 8)
      sums = f32x4.add(sums, f32x4.add(v128.load(at(values, i)), v128.load(at(values, i), 16)));
    const meanLogit = sumLanes(sums) / words;

    fillUnused(values, vocabulary, stride, excluded, -Infinity);
    const largest = maxOf(values, stride);
    const total = exponentiate(values, values, stride, largest);
    const logTotal = largest + Mathf.log(total);
    const smoothed = logTotal - (1 - smoothing) * labelLogit - smoothing * meanLogit;
    v128.store(at(out, 4 * row), f32x4(labelLogit - logTotal, smoothed, 1, 0));
    if (!weights) continue;

    const weight = load<f32>(at(weights, row));
    const perProbability = f32x4.splat(weight / total);
    const uniform = f32x4.splat((-weight * smoothing) / words);
    for (let i = 0; i < stride; i += 4)
      v128.store(at(values, i), fma(v128.load(at(values, i)), perProbability, uniform));
    store<f32>(label, load<f32>(label) - weight * (1 - smoothing));
    fillUnused(values, vocabulary, stride, excluded, 0);
  }
}

/** Puts a value in its place in a descending list of k, which is followed by its k ids. */
function insert(best: usize, k: i32, value: f32, id: i32): void {
  let place = k - 1;
  if (!(value > load<f32>(at(best, place)))) return;
  for (; place > 0 && value > load<f32>(at(best, place - 1)); place--) {
    store<f32>(at(best, place), load<f32>(at(best, place - 1)));
    store<f32>(at(best, k + place), load<f32>(at(best, k + place - 1)));
  }
  store<f32>(at(best, place), value);
  store<f32>(at(best, k + place), <f32>id);
}

export function topK(
  part: i32,
  parts: i32,
  _scratch: usize,
  logits: usize,
  probes: usize,
  out: usize,
  rows: i32,
  vocabulary: i32,
  stride: i32,
  excluded: i32,
  k: i32,
): void {
  const end = shareStart(rows, part + 1, parts, 1);
  for (let row = shareStart(rows, part, parts, 1); row < end; row++) {
    const values = at(logits, row * stride);
    const probe = load<f32>(at(values, load<i32>(at(probes, row))));
    const best = at(out, row * (2 * k + 1));
    fillUnused(values, vocabulary, stride, excluded, -Infinity);
    fill(best, 0, k, -Infinity);
    fill(best, k, 2 * k, 0);
    for (let i = 0; i < stride; i += 4) {
      if (!v128.any_true(f32x4.gt(v128.load(at(values, i)), v128.load32_splat(at(best, k - 1))))) continue;
      for (let id = i; id < i + 4; id++) insert(best, k, load<f32>(at(values, id)), id);
    }
    const largest = load<f32>(best);
    const logTotal = largest + Mathf.log(exponentiate(values, values, stride, largest));
    for (let i = 0; i < k; i++) store<f32>(at(best, i), load<f32>(at(best, i)) - logTotal);
    store<f32>(at(best, 2 * k), probe - logTotal);
  }
}
