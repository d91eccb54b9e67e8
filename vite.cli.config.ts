import { defineConfig } from 'vite';

export default defineConfig({
  // The WebAssembly kernels go beside the command.
  publicDir: 'src/engine/wasm/build',
  // Bundled, so that the command needs nothing installed beside it but the GPU binding and, for Chinese, jieba.
  ssr: { noExternal: true, external: ['webgpu', 'jieba-wasm'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist-cli',
    rolldownOptions: {
      input: { segue: 'src/cli/segue.ts', 'kernel-thread': 'src/cli/kernel-thread.ts' },
      // One flat folder: `new URL('./x', import.meta.url)` then means the same in every chunk.
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
