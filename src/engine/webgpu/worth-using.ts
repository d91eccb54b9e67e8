/** Whether `auto` should choose WebGPU. It imports none of the shaders, which most who ask never need. */
import type { Host } from '../host';

/** Search waits for the GPU at every token. Firefox ends each wait on a 100 ms timer; elsewhere one takes a few. */
const LONGEST_WAIT_MS = 30;
const TRIES = 3;

async function answersQuickly(gpu: GPUDevice): Promise<boolean> {
  const buffer = gpu.createBuffer({ size: 4, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
  async function emptyWait(): Promise<number> {
    const start = performance.now();
    gpu.queue.writeBuffer(buffer, 0, new Uint32Array(1));
    await buffer.mapAsync(GPUMapMode.READ);
    buffer.unmap();
    return performance.now() - start;
  }
  // The first may be slowed by starting up, or may begin just before a timer's tick.
  await emptyWait();
  for (let i = 0; i < TRIES; i++) if ((await emptyWait()) <= LONGEST_WAIT_MS) return true;
  return false;
}

export async function gpuIsWorthUsing(host: Host): Promise<boolean> {
  if (host.lacksGpu) return false;
  try {
    const adapter = await (await host.gpu()).requestAdapter({ powerPreference: 'high-performance' });
    if (!adapter || adapter.info.isFallbackAdapter) return false;
    const gpu = await adapter.requestDevice();
    return await answersQuickly(gpu).finally(() => gpu.destroy());
  } catch {
    return false;
  }
}
