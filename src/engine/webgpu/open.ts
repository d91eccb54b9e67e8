import * as tf from '@tensorflow/tfjs-core';
import { InputError } from '../../base/errors';
import type { Device, DeviceOptions } from '../device';
import type { Host } from '../host';
import type { Kernels, Span } from '../kernels';
import { GpuBackend } from './backend';
import { Faults } from './faults';
import { gpuKernels } from './kernels';
import { nextPowerOfTwo } from './pool';
import { Recorder } from './recorder';
import { nameVariants, parseVariants, SOFTWARE_VARIANTS, timeVariants, type Variants } from './variants';

/** Losses and search results share a few pooled staging buffers; a checkpoint's large ones are not kept. */
const STAGING_BYTES = { least: 2 ** 16, mostKept: 2 ** 20 };
const GIBIBYTE = 2 ** 30;

// Importing tfjs's backend offers it to tfjs as the default, which would open a second device unasked.
if (tf.findBackendFactory('webgpu')) tf.removeBackend('webgpu');

function adapterName({ description, vendor, architecture, device }: GPUAdapterInfo): string {
  return [vendor, architecture].filter(Boolean).join(' ') || description || device || 'WebGPU';
}

/** WebGPU does not tell how much memory there is; twice the largest buffer is a cautious guess. */
function memoryLimitOf({ limits }: GPUDevice): number {
  return Math.min(8 * GIBIBYTE, Math.max(2 * GIBIBYTE, 2 * limits.maxBufferSize));
}

export async function requestGpu(host: Host): Promise<{ gpu: GPUDevice; adapterInfo: GPUAdapterInfo }> {
  const adapter = await (await host.gpu()).requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new InputError('WebGPU found no graphics adapter here. Choose WebAssembly instead.');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const gpu = await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  return { gpu, adapterInfo: adapter.info };
}

export async function openWebGpu(host: Host, options: DeviceOptions = {}): Promise<Device> {
  const { gpu, adapterInfo } = await requestGpu(host);
  const faults = new Faults(gpu);
  const recorder: Recorder = new Recorder(gpu, (span) => backend.locate(span));
  const backend = new GpuBackend(gpu, adapterInfo, () => recorder.flush());
  const { pool } = backend;
  let readBacks = 0;

  function clear(span: Span): void {
    if (span.length === 0) return;
    const { buffer, offset, size } = backend.locate(span);
    recorder.commands().clearBuffer(buffer, offset, size);
  }

  function write(span: Span, values: Float32Array | Int32Array): void {
    if (values.length === 0) return;
    const { buffer, offset } = backend.locate(span);
    // The queue would put this write ahead of kernels that are recorded but not yet submitted.
    recorder.flush();
    gpu.queue.writeBuffer(buffer, offset, values.buffer, values.byteOffset, values.byteLength);
  }

  async function read(span: Span): Promise<Float32Array> {
    faults.check();
    if (span.length === 0) return new Float32Array();
    readBacks += 1;
    const { buffer, offset, size } = backend.locate(span);
    const kept = size <= STAGING_BYTES.mostKept;
    const bytes = kept ? Math.max(STAGING_BYTES.least, nextPowerOfTwo(size)) : size;
    const staging = pool.acquire(bytes, GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ, kept);
    try {
      recorder.commands().copyBufferToBuffer(buffer, offset, staging, 0, size);
      recorder.flush();
      await faults.settle(staging.mapAsync(GPUMapMode.READ, 0, size));
      return new Float32Array(staging.getMappedRange(0, size).slice(0));
    } finally {
      staging.unmap();
      pool.release(staging);
    }
  }

  async function guard<T>(work: () => T): Promise<T> {
    faults.check();
    const finish = faults.watch();
    const attempt = (async () => work())();
    recorder.flush();
    const [error] = await Promise.all([finish(), attempt.catch(() => undefined)]);
    if (!error) return attempt;
    pool.distrust();
    throw error;
  }

  const kernelsOf = (variants: Variants): Kernels =>
    gpuKernels(variants, (launch) => recorder.dispatch(launch), clear);
  const allocate: Device['allocate'] = (shape, type) => backend.allocate(shape, type);
  // Browsers that predate this field leave it out.
  const software = Boolean(adapterInfo.isFallbackAdapter);
  const variants =
    parseVariants(options.kernels) ??
    (software ? SOFTWARE_VARIANTS : await timeVariants({ allocate, guard, backend }, kernelsOf));

  return {
    info: {
      kind: 'webgpu',
      name: adapterName(adapterInfo),
      software,
      threads: 1,
      kernels: nameVariants(variants),
    },
    backend,
    kernels: kernelsOf(variants),
    memoryLimit: memoryLimitOf(gpu),
    allocate,
    write,
    read,
    guard,
    reserveRows: (rows) => void (pool.reservedRows = rows),
    trim: () => pool.trim(),
    counters: () => ({
      dispatches: recorder.dispatches,
      buffersCreated: pool.created,
      pipelinesCreated: recorder.pipelines,
      readBacks,
      bytes: pool.bytes + recorder.bytes,
    }),
    close: () => gpu.destroy(),
  };
}
