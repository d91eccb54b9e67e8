/** Decides how large each buffer is, so that a few sizes serve batches of every length. */
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { InputError } from '../../base/errors';

const MIN_BYTES = 256;
/** As large as a chunk of logits (see ops/output.ts), which never has a row for every token of a batch. */
const MAX_RESERVED_FLOATS = 2 ** 22;
/** A growing key-value cache leaves every smaller size behind it, which would add up to as much again. */
const MAX_IDLE_BYTES = 2 ** 27;

export const nextPowerOfTwo = (value: number): number => 2 ** Math.ceil(Math.log2(Math.max(1, value)));

const mebibytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MiB`;

/** tfjs's buffer manager reuses only exact sizes and never shrinks; this rounds the sizes, and can shrink it. */
export class BufferPool {
  created = 0;
  reservedRows = 0;
  /** By number of columns. */
  private readonly tallest = new Map<number, number>();
  private readonly idle = new Set<GPUBuffer>();
  private idleBytes = 0;
  private reusable = new WeakSet<GPUBuffer>();

  constructor(
    private readonly manager: WebGPUBackend['bufferManager'],
    private readonly maxBytes: number,
    /** Submits the recorded work, which may still name a buffer that is about to be destroyed. */
    private readonly flush: () => void,
  ) {}

  get bytes(): number {
    return this.manager.numBytesAllocated;
  }

  private rowCapacity(rows: number, columns: number): number {
    if (rows > this.reservedRows) return nextPowerOfTwo(rows);
    // A very wide matrix gets the whole reserve only once one of its width has proved to be that tall.
    const affordable = 2 ** Math.floor(Math.log2(MAX_RESERVED_FLOATS / Math.max(1, columns)));
    const tallest = Math.max(this.tallest.get(columns) ?? affordable, nextPowerOfTwo(rows));
    this.tallest.set(columns, tallest);
    return Math.min(this.reservedRows, tallest);
  }

  forTensor(shape: readonly number[]): GPUBuffer {
    const [rows, columns = 1] = shape;
    if (4 * rows * columns > this.maxBytes)
      throw new InputError(
        `A tensor of ${shape.join(' × ')} values takes ${mebibytes(4 * rows * columns)}, and this GPU binds at ` +
          `most ${mebibytes(this.maxBytes)}. Use smaller micro-batches or a smaller model.`,
      );
    const isMatrix = shape.length === 2;
    const bytes = 4 * columns * (isMatrix ? this.rowCapacity(rows, columns) : rows);
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const size = Math.min(this.maxBytes, Math.max(MIN_BYTES, bytes));
    // Training, which reserves rows, needs all its buffers again at every step.
    if (this.reservedRows === 0 && this.idleBytes > MAX_IDLE_BYTES && !this.hasIdle(size)) this.trim();
    return this.acquire(size, usage, isMatrix);
  }

  private hasIdle(bytes: number): boolean {
    return [...this.idle].some(({ size }) => size === bytes);
  }

  /** A buffer that is not to be `kept` is destroyed on release. */
  acquire(bytes: number, usage: GPUBufferUsageFlags, kept: boolean): GPUBuffer {
    const buffer = this.manager.acquireBuffer(bytes, usage);
    if (this.idle.delete(buffer)) this.idleBytes -= buffer.size;
    else this.created += 1;
    if (kept) this.reusable.add(buffer);
    else this.reusable.delete(buffer);
    return buffer;
  }

  /** Work runs in order, so the next kernel may overwrite the buffer at once. */
  release(buffer: GPUBuffer): void {
    const kept = this.reusable.has(buffer);
    if (kept) {
      this.idle.add(buffer);
      this.idleBytes += buffer.size;
    } else this.flush();
    this.manager.releaseBuffer(buffer, kept);
  }

  trim(): void {
    this.flush();
    for (const { size, usage } of this.idle)
      this.manager.releaseBuffer(this.manager.acquireBuffer(size, usage), false);
    this.idle.clear();
    this.idleBytes = 0;
  }

  /** A failed allocation leaves an invalid buffer that looks like any other, so after an error none is reused. */
  distrust(): void {
    this.trim();
    this.reusable = new WeakSet();
  }
}
