/** A plain static host, like GitHub Pages: a copy of the built app under a sub-path, with no special headers. */
import { once } from 'node:events';
import { cp, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { ROOT } from '../testing/paths';
import { test as base } from './app';

const SUB_PATH = '/talks/segue/';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export interface StaticHost {
  /** The files that it serves. */
  folder: string;
  port: number;
  /** Every path that was asked for and not found. */
  notFound: string[];
  stop(): void;
}

export const test = base.extend<{ host: StaticHost; hostName: string }>({
  hostName: ['localhost', { option: true }],

  async host({ hostName: _ }, use, info) {
    const folder = info.outputPath('site');
    await cp(join(ROOT, 'dist'), folder, { recursive: true });
    const notFound: string[] = [];
    const server = createServer(async (request, response) => {
      const { pathname } = new URL(request.url!, 'http://localhost');
      const path = join(folder, pathname.slice(SUB_PATH.length) || 'index.html');
      const content = pathname.startsWith(SUB_PATH) && (await readFile(path).catch(() => undefined));
      if (!content) notFound.push(pathname);
      // Never kept by the HTTP cache, which could otherwise stand in for the service worker.
      const headers = {
        'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream',
        'Cache-Control': 'no-store',
      };
      response.writeHead(content ? 200 : 404, headers).end(content || '');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const stop = () => void server.close().closeAllConnections();
    await use({ folder, port: (server.address() as AddressInfo).port, notFound, stop });
    stop();
  },

  async baseURL({ host, hostName }, use) {
    await use(`http://${hostName}:${host.port}${SUB_PATH}`);
  },
});
