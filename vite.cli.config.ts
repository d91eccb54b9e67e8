import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  // Bundled, so that the command needs nothing installed beside it but the optional GPU binding.
  ssr: { noExternal: true, external: ['webgpu'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist-cli',
    rolldownOptions: {
      input: { segue: 'src/cli/segue.ts' },
      // One flat folder: `new URL('./x', import.meta.url)` then means the same in every chunk.
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
