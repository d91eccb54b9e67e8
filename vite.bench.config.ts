import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig } from 'vite';

const KERNELS = 'src/engine/wasm/build';

const binaries = [
  ...readdirSync(KERNELS).map((name) => `${KERNELS}/${name}`),
  'node_modules/@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm',
].map((path) => [basename(path), readFileSync(path, 'base64')]);

// One file with everything in it, to be carried to a machine with a GPU.
export default defineConfig({
  publicDir: false,
  define: { BINARIES: JSON.stringify(Object.fromEntries(binaries)) },
  ssr: { noExternal: true, external: ['webgpu'] },
  build: {
    ssr: 'bench/main.ts',
    target: 'node20',
    outDir: 'dist-bench',
    // CommonJS, because the loader of tfjs's WASM backend calls `require`.
    rolldownOptions: { output: { format: 'cjs', entryFileNames: 'segue-bench.cjs', codeSplitting: false } },
  },
});
