/** The benchmark is one file, so its WebAssembly binaries are inside it and it is its own thread script. */
import { nodeHost } from '../src/cli/node-host';
import type { Host } from '../src/engine/host';

/** Base64 by file name; vite.bench.config.ts fills it in. */
declare const BINARIES: Record<string, string>;

export function binary(name: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(Buffer.from(BINARIES[name], 'base64'));
}

export function benchHost(): Host {
  return {
    ...nodeHost(undefined, new URL(import.meta.url)),
    wasmBytes: async (variant) => binary(`${variant}.wasm`),
  };
}
