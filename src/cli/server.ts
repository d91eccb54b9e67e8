/** A static server for the built app, on loopback only. */
import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, extname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { InputError } from '../base/errors';
import { ISOLATION_HEADERS } from '../base/isolation';
import { POLICY_HEADERS } from '../base/security-policy';

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.json': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

export interface AppServer {
  address: string;
  port: number;
  close(): void;
}

export function builtAppFolder(): string {
  return join(dirname(fileURLToPath(import.meta.url)), '..', 'dist');
}

/** The file that a request names, if it lies inside `root` once links are followed. */
async function findFile(root: string, url: string): Promise<{ path: string; size: number } | undefined> {
  try {
    const name = decodeURIComponent(new URL(url, 'http://localhost').pathname);
    const path = await realpath(join(root, name === '/' ? 'index.html' : name));
    const info = await stat(path);
    return path.startsWith(root + sep) && info.isFile() ? { path, size: info.size } : undefined;
  } catch {
    return undefined;
  }
}

async function respond(root: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    return;
  }
  const file = await findFile(root, request.url ?? '/');
  if (!file) {
    response.writeHead(404, { 'Content-Type': CONTENT_TYPES['.txt'] }).end('Not found\n');
    return;
  }
  const hashed = file.path.startsWith(join(root, 'assets') + sep);
  response.writeHead(200, {
    ...ISOLATION_HEADERS,
    ...POLICY_HEADERS,
    'Content-Type': CONTENT_TYPES[extname(file.path)] ?? 'application/octet-stream',
    'Content-Length': file.size,
    'Cache-Control': hashed ? 'max-age=31536000, immutable' : 'no-cache',
  });
  if (request.method === 'HEAD') response.end();
  else await pipeline(createReadStream(file.path), response);
}

export async function serveApp(folder: string, port: number): Promise<AppServer> {
  if (!existsSync(join(folder, 'index.html')))
    throw new InputError(`The app is not built in ${folder}. Run "npm run build" first.`);
  const root = await realpath(folder);
  const server = createServer((request, response) => {
    respond(root, request, response).catch(() => response.destroy());
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EACCES') throw new InputError(`Port ${port} is not allowed. Choose another with --port.`);
    if (code !== 'EADDRINUSE') throw error;
    throw new InputError(
      `Port ${port} is in use. If Segue is already running, open http://localhost:${port}/. ` +
        'Otherwise choose another with --port; the browser keeps the work of each port apart.',
    );
  }
  return { ...(server.address() as AddressInfo), close: () => server.close().closeAllConnections() };
}
