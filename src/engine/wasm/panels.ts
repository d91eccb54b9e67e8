/**
 * Keeps weights in the layout that the matrix product reads, so that a product need not pack them anew: with few
 * rows, that takes longer than the product itself. They are rearranged where they lie, which costs no memory, and
 * put back before anything else sees them.
 */
import type { Span } from '../kernels';
import type { WasmBackend } from './backend';
import { SCRATCH_BYTES, type Launch } from './thread';

/** A panel of 8 rows passes through a thread's scratch memory. */
const MAX_DEPTH = SCRATCH_BYTES / 4 / 8;

interface Packed extends Span {
  depth: number;
}

export class Panels {
  /** By the tensor's memory, so that they are forgotten with it. */
  private readonly packed = new WeakMap<object, Set<Packed>>();

  constructor(
    private readonly backend: WasmBackend,
    private readonly launch: Launch,
  ) {}

  /** Whether this [columns, depth] matrix is in panels. If not, it is in plain rows. */
  holds(span: Span, depth: number): boolean {
    for (const other of this.packed.get(span.tensor.dataId) ?? [])
      if (other.offset === span.offset && other.length === span.length && other.depth === depth) return true;
    this.unpack(span);
    return false;
  }

  /** As `holds`, after putting the matrix in panels if it can be. */
  pack(span: Span, depth: number): boolean {
    if (this.holds(span, depth)) return true;
    if (depth > MAX_DEPTH) return false;
    const { dataId } = span.tensor;
    const matrix = { ...span, depth };
    this.rearrange(matrix, true);
    this.packed.set(dataId, (this.packed.get(dataId) ?? new Set<Packed>()).add(matrix));
    return true;
  }

  /** Leaves all of the span in plain rows, and returns it. */
  unpack(span: Span): Span {
    const matrices = this.packed.get(span.tensor.dataId);
    for (const matrix of matrices ?? []) {
      if (matrix.offset >= span.offset + span.length || span.offset >= matrix.offset + matrix.length)
        continue;
      this.rearrange(matrix, false);
      matrices?.delete(matrix);
    }
    return span;
  }

  private rearrange(matrix: Packed, toPanels: boolean): void {
    const { length, depth } = matrix;
    this.launch('rearrange', length, [this.backend.address(matrix), length / depth, depth, Number(toPanels)]);
  }
}
