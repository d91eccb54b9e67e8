/** Builds sw.js into a built app, with the list of the files that it is to keep for use offline. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { build } from 'vite';
import { ROOT } from './run.js';

/** Hosts read _headers and do not serve it. */
const NOT_KEPT = ['sw.js', '_headers'];

const sha256 = (content, encoding) => createHash('sha256').update(content).digest(encoding);

function describeRelease(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .filter((path) => !NOT_KEPT.includes(path));
  const files = {};
  for (const path of paths.sort()) {
    const content = readFileSync(join(folder, path));
    files[path] = { sha256: sha256(content, 'base64'), bytes: content.length };
  }
  const [, entry] = readFileSync(join(folder, 'index.html'), 'utf8').match(/<script[^>]* src="\.\/([^"]+)"/);
  return { version: sha256(JSON.stringify(files), 'hex').slice(0, 12), entry, files };
}

export async function buildServiceWorker(folder) {
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: 'warn',
    define: { RELEASE: JSON.stringify(describeRelease(folder)) },
    build: {
      outDir: folder,
      emptyOutDir: false,
      // A classic script, since Firefox has long lacked module service workers.
      lib: { entry: 'workers/service.worker.ts', name: 'segue', formats: ['iife'], fileName: () => 'sw.js' },
    },
  });
}
