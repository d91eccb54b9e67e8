import * as tf from '@tensorflow/tfjs-core';
import type { Span } from '../kernels';
import type { Heap } from './heap';

interface Block {
  address: number;
  bytes: number;
  references: number;
}

/** Keeps tfjs tensors in WebAssembly memory. It only stores them: all computing is done by the fused kernels. */
export class WasmBackend extends tf.KernelBackend {
  private readonly blocks = new Map<object, Block>();

  constructor(
    private readonly wasmMemory: WebAssembly.Memory,
    private readonly heap: Heap,
  ) {
    super();
  }

  allocate(shape: number[], dtype: tf.DataType): tf.TensorInfo {
    const bytes = 4 * tf.util.sizeFromShape(shape);
    const dataId = {};
    this.blocks.set(dataId, { address: this.heap.allocate(bytes), bytes, references: 1 });
    return { dataId, shape, dtype };
  }

  address({ tensor, offset }: Span): number {
    return this.block(tensor.dataId).address + 4 * offset;
  }

  /** Valid only until the next allocation, which may move the memory. */
  bytes(span: Span): Uint8Array {
    return new Uint8Array(this.wasmMemory.buffer, this.address(span), 4 * span.length);
  }

  private block(dataId: object): Block {
    const block = this.blocks.get(dataId);
    if (!block) throw new Error('A tensor was used after it was disposed.');
    return block;
  }

  override refCount(dataId: object): number {
    return this.blocks.get(dataId)?.references ?? 0;
  }

  override incRef(dataId: object): void {
    this.block(dataId).references += 1;
  }

  override disposeData(dataId: object): boolean {
    const block = this.blocks.get(dataId);
    if (!block) return true;
    if (--block.references > 0) return false;
    this.heap.free(block.address, block.bytes);
    return this.blocks.delete(dataId);
  }

  override numDataIds(): number {
    return this.blocks.size;
  }

  override memory(): { unreliable: boolean } {
    return { unreliable: false };
  }

  override dispose(): void {
    this.blocks.clear();
  }
}
