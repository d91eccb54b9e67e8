/** The layout in which a matrix product reads its right operand: panels of 8 columns, each [depth, 8]. */
import { at, shareStart } from './vector';

/** b: [depth, columns] → panels of [depth, 8] */
export function pack(panels: usize, b: usize, stride: i32, depth: i32, columns: i32): void {
  for (let k = 0; k < depth; k++) {
    let to = at(panels, k * 8);
    for (let from = at(b, k * stride), end = at(from, columns); from < end; from += 32) {
      v128.store(to, v128.load(from));
      v128.store(to, v128.load(from, 16), 16);
      to = at(to, depth * 8);
    }
  }
}

/** b: [columns, depth] → panels of [depth, 8], by 4 × 4 transpositions */
export function packTransposed(panels: usize, b: usize, stride: i32, depth: i32, columns: i32): void {
  for (let column = 0; column < columns; column += 4) {
    let to = at(panels, (column & ~7) * depth + (column & 4));
    for (let from = at(b, column * stride), end = at(from, depth); from < end; from += 16, to += 128) {
      const r0 = v128.load(from);
      const r1 = v128.load(at(from, stride));
      const r2 = v128.load(at(from, 2 * stride));
      const r3 = v128.load(at(from, 3 * stride));
      const low01 = f32x4.shuffle(r0, r1, 0, 4, 1, 5);
      const low23 = f32x4.shuffle(r2, r3, 0, 4, 1, 5);
      const high01 = f32x4.shuffle(r0, r1, 2, 6, 3, 7);
      const high23 = f32x4.shuffle(r2, r3, 2, 6, 3, 7);
      v128.store(to, i64x2.shuffle(low01, low23, 0, 2));
      v128.store(to, i64x2.shuffle(low01, low23, 1, 3), 32);
      v128.store(to, i64x2.shuffle(high01, high23, 0, 2), 64);
      v128.store(to, i64x2.shuffle(high01, high23, 1, 3), 96);
    }
  }
}

/** Turns b: [columns, depth] into panels where it lies, or back. A panel has the place of its 8 rows. */
export function rearrange(
  part: i32,
  parts: i32,
  scratch: usize,
  b: usize,
  columns: i32,
  depth: i32,
  toPanels: bool,
): void {
  const end = shareStart(columns, part + 1, parts, 8);
  for (let column = shareStart(columns, part, parts, 8); column < end; column += 8) {
    const panel = at(b, column * depth);
    for (let i = 0; i < 8 * depth; i += 4) v128.store(at(scratch, i), v128.load(at(panel, i)));
    if (toPanels) packTransposed(panel, scratch, depth, depth, 8);
    else for (let row = 0; row < 8; row++) unpackRow(at(panel, row * depth), scratch, row, depth);
  }
}

/** Copies out one row of a matrix that `rearrange` made into panels. */
export function unpackRow(out: usize, panels: usize, row: i32, depth: i32): void {
  const first = at(panels, (row & ~7) * depth + (row & 7));
  for (let k = 0; k < depth; k++) store<f32>(at(out, k), load<f32>(at(first, 8 * k)));
}
