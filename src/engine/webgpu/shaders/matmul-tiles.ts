/**
 * The inner loops of the matrix product. A thread keeps a square of the result in registers, and adds to it in
 * order of depth, so no result depends on the rows around it.
 *
 * Both loops get their operands from `blockA(quad, k)` and `blockB(quad, k)`: a mat4x4f whose vector `d` holds
 * rows (of a) or columns (of b) 4 × quad to 4 × quad + 3, at depth k + d.
 */
import { unroll } from './common';

export interface Tiling {
  name: string;
  /** Threads along each side of a workgroup. */
  side: number;
  /** Vectors along each side of a thread's square. They lie `side` apart, so that neighbours' accesses coalesce. */
  quads: number;
  /** The depth that is staged in workgroup memory at a time; 0 for none. Both stagings fill the 16 KiB allowed. */
  staged: number;
}

export const REGISTERS: Tiling = { name: 'registers', side: 8, quads: 2, staged: 0 };
export const TILES_64: Tiling = { name: 'tiles-64', side: 16, quads: 1, staged: 32 };
export const TILES_128: Tiling = { name: 'tiles-128', side: 16, quads: 2, staged: 16 };

/** Rows, and columns, of the result that one workgroup makes. */
export const tileSize = ({ side, quads }: Tiling): number => 4 * side * quads;

/** `sum${n}` is row `n / quads` of the thread's square, and its vector `n % quads`. */
export const sumCount = ({ quads }: Tiling): number => 4 * quads * quads;

function outerProduct(tiling: Tiling, suffix: string): string {
  return unroll(sumCount(tiling), (n) => {
    const row = Math.floor(n / tiling.quads);
    return `sum${n} += a${row >> 2}${suffix}[${row & 3}] * b${n % tiling.quads}${suffix};`;
  });
}

function registerLoop(tiling: Tiling): string {
  const { side, quads } = tiling;
  return `
    if (4u * (corner.y + y) >= u.rows || 4u * (corner.x + x) >= u.columns) { return; }
    for (var k = begin; k < end; k += 4u) {
      ${unroll(quads, (q) => `let a${q} = blockA(corner.y + y + ${q * side}u, k);`)}
      ${unroll(quads, (q) => `let b${q} = blockB(corner.x + x + ${q * side}u, k);`)}
      ${unroll(4, (d) => outerProduct(tiling, `[${d}]`))}
    }`;
}

/** Half of the threads stage a block of a each, and half a block of b, in the order of the operand's memory. */
function stagedLoop(tiling: Tiling, alongDepth: { A: boolean; B: boolean }): string {
  const { side, quads, staged } = tiling;
  const across = side * quads;
  const half = (side * side) / 2;
  const stage = (operand: 'A' | 'B', corner: string): string => `
    let quad = ${alongDepth[operand] ? `loader / ${staged / 4}u` : `loader % ${across}u`};
    let d = 4u * (${alongDepth[operand] ? `loader % ${staged / 4}u` : `loader / ${across}u`});
    var block = mat4x4f();
    if (k + d < end) { block = block${operand}(${corner} + quad, k + d); }
    ${unroll(4, (i) => `staged${operand}[(d + ${i}u) * ${across}u + quad] = block[${i}];`)}`;
  return `
    let loader = local % ${half}u;
    for (var k = begin; k < end; k += ${staged}u) {
      if (local < ${half}u) { ${stage('A', 'corner.y')} } else { ${stage('B', 'corner.x')} }
      workgroupBarrier();
      for (var d = 0u; d < ${staged}u; d++) {
        ${unroll(quads, (q) => `let a${q} = stagedA[d * ${across}u + y + ${q * side}u];`)}
        ${unroll(quads, (q) => `let b${q} = stagedB[d * ${across}u + x + ${q * side}u];`)}
        ${outerProduct(tiling, '')}
      }
      workgroupBarrier();
    }`;
}

export function workgroupMemory({ side, quads, staged }: Tiling): string {
  if (staged === 0) return '';
  return ['A', 'B']
    .map((name) => `var<workgroup> staged${name}: array<vec4f, ${staged * side * quads}>;`)
    .join('\n');
}

/** Adds depths `begin` to `end` to the sums of thread (x, y) of the tile that starts at vector `corner`. */
export function depthLoop(tiling: Tiling, alongDepth: { A: boolean; B: boolean }): string {
  return tiling.staged === 0 ? registerLoop(tiling) : stagedLoop(tiling, alongDepth);
}
