/** A static server for the built app, on loopback only. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import serveStatic from 'serve-static';
import { InputError } from '../base/errors';
import { ISOLATION_HEADERS } from '../base/isolation';
import { POLICY_HEADERS } from '../base/security-policy';

export interface AppServer {
  address: string;
  port: number;
  close(): void;
}

export function builtAppFolder(): string {
  return join(dirname(fileURLToPath(import.meta.url)), '..', 'dist');
}

export async function serveApp(folder: string, port: number): Promise<AppServer> {
  if (!existsSync(join(folder, 'index.html')))
    throw new InputError(`The app is not built in ${folder}. Run "npm run build" first.`);
  const serve = serveStatic(folder, {
    fallthrough: false,
    redirect: false,
    setHeaders(response, path) {
      const hashed = path.startsWith(resolve(folder, 'assets') + sep);
      const caching = { 'Cache-Control': hashed ? 'max-age=31536000, immutable' : 'no-cache' };
      response.setHeaders(new Map(Object.entries({ ...ISOLATION_HEADERS, ...POLICY_HEADERS, ...caching })));
    },
  });
  const server = createServer((request, response) => {
    serve(request, response, (error) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(error?.status ?? 404, { 'Content-Length': 0 }).end();
    });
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
