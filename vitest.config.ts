import { defineConfig } from 'vitest/config';

const project = (name: string, include: string, testTimeout: number, exclude: string[] = []) => ({
  test: { name, include: [`{src,bench}/**/${include}`], exclude, testTimeout, hookTimeout: testTimeout },
});

export default defineConfig({
  test: {
    projects: [
      project('unit', '*.test.{ts,tsx}', 120_000, ['**/*.{real,slow,peers}.test.ts']),
      project('real', '*.real.test.ts', 300_000),
      project('peers', '*.peers.test.ts', 1_800_000),
      project('slow', '*.slow.test.ts', 1_800_000),
    ],
  },
});
