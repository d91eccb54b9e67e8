import type { ThreadSetup } from '../src/engine/host';
import { serveKernels } from '../src/engine/wasm/thread';

self.onmessage = ({ data }: MessageEvent<ThreadSetup>) => {
  self.postMessage('ready');
  serveKernels(data);
};
