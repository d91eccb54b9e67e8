import { parentPort, workerData } from 'node:worker_threads';
import type { ThreadSetup } from '../engine/host';
import { serveKernels } from '../engine/wasm/thread';

parentPort?.postMessage('ready');
serveKernels(workerData as ThreadSetup);
