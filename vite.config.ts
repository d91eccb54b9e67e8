import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { buildServiceWorker } from './scripts/service-worker.js';
import { ISOLATION_HEADERS } from './src/base/isolation.js';
import { PAGE_POLICY } from './src/base/security-policy.js';

/** Only in the build, because the development server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: PAGE_POLICY } },
  ],
};

const serviceWorker: Plugin = {
  name: 'service-worker',
  apply: 'build',
  writeBundle: ({ dir }) => buildServiceWorker(dir as string),
};

export default defineConfig({
  base: './',
  plugins: [react(), contentSecurityPolicy, serviceWorker],
  worker: { format: 'es' },
  server: { headers: ISOLATION_HEADERS },
  preview: { headers: ISOLATION_HEADERS },
  build: { target: ['chrome123', 'firefox128', 'safari17.5'], assetsInlineLimit: 0 },
});
