import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { realData } from './paths';

/** Serves the public data on this machine, at the paths that it has upstream. */
export async function serveDataMirror(): Promise<{ origin: string; close: () => void }> {
  const rows = readFileSync(realData('MANIFEST.tsv'), 'utf8')
    .split('\n')
    .map((line) => line.split('\t'));
  const files = new Map(rows.map(([file, , , ...upstream]) => [`/${upstream.join('/')}`, file]));
  const server = createServer((request, response) => {
    const file = files.get(decodeURI(request.url ?? ''));
    response.writeHead(file ? 200 : 404, { 'Access-Control-Allow-Origin': '*' });
    response.end(file && readFileSync(realData(file)));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => void server.close(),
  };
}
