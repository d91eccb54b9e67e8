import { afterEach, expect, test, vi } from 'vitest';
import { testHost, WEBGPU } from '../../testing/devices';
import { closeDevice } from './device';
import { openDevice } from './open-device';

afterEach(() => {
  vi.restoreAllMocks();
  closeDevice();
});

/** The emulated GPU, passed off as hardware, on a clock that only its waits advance. The last wait repeats. */
async function hostWhoseGpuWaits(milliseconds, isFallbackAdapter) {
  const gpu = await testHost.gpu();
  const waits = [...milliseconds];
  let clock = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => clock);
  async function requestAdapter(options) {
    const adapter = await gpu.requestAdapter(options);
    async function requestDevice(descriptor) {
      const device = await adapter.requestDevice(descriptor);
      const createBuffer = device.createBuffer.bind(device);
      device.createBuffer = (settings) => {
        const buffer = createBuffer(settings);
        const mapAsync = buffer.mapAsync.bind(buffer);
        buffer.mapAsync = (...range) => {
          clock += waits.length > 1 ? waits.shift() : waits[0];
          return mapAsync(...range);
        };
        return buffer;
      };
      return device;
    }
    return { info: { vendor: 'test', isFallbackAdapter }, limits: adapter.limits, requestDevice };
  }
  return { ...testHost, lacksGpu: false, gpu: async () => ({ requestAdapter }) };
}

test.each([
  ['answers at once', [2], false, 'auto', 'webgpu'],
  ['is slow only to start', [400, 90, 2], false, 'auto', 'webgpu'],
  ['answers on a 100 ms timer', [5, 100], false, 'auto', 'wasm'],
  ['answers on a 100 ms timer, but is asked for', [100], false, 'webgpu', 'webgpu'],
  ['is emulated', [2], true, 'auto', 'wasm'],
])('a GPU that %s', async (_name, waits, emulated, choice, kind) => {
  const host = await hostWhoseGpuWaits(waits, emulated);
  const { info } = await openDevice(host, choice, { kernels: WEBGPU.kernels, threads: 1 });
  expect(info.kind).toBe(kind);
});
