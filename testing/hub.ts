import { createHash } from 'node:crypto';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { marianFiles, type Files } from './marian';

export const HUB_MODEL = 'Example/tiny-marian';

export async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, close: () => server.close().closeAllConnections() };
}

const hash = (algorithm: string, ...parts: (string | Uint8Array)[]): string =>
  parts.reduce((digest, part) => digest.update(part), createHash(algorithm)).digest('hex');
const isLarge = (path: string): boolean => /\.(safetensors|bin)$/.test(path);

/** `bytes` are those asked for, and the status and headers are set already. */
type Send = (response: ServerResponse, bytes: Uint8Array) => void;

const defaults = (files: Files) => ({
  /** Those of the branch `main`. */
  files,
  /** The files asked for, in order. */
  asked: [] as string[],
  /** The byte at which each request for weights started. */
  starts: [] as number[],
  /** The Authorization header of each request, to the hub and to its file store. */
  tokens: { hub: [] as (string | undefined)[], store: [] as (string | undefined)[] },
  /** False for a mirror that serves only files. */
  hasApi: true,
  honoursRanges: true,
  /** Answers for the weights in the server's place. */
  sendWeights: undefined as Send | undefined,
  /** Sees each request to the hub first, and may answer it. */
  intercept: undefined as ((url: string, response: ServerResponse) => unknown) | undefined,
});

/** A stand-in for the hub on this machine. Like the real one, it redirects to another origin for the weights. */
export async function startHub(name = HUB_MODEL, makeFiles = marianFiles) {
  const revisions = new Map<string, [string, Uint8Array][]>();
  function commit(): string {
    const files = Object.entries(hub.files).filter((file): file is [string, Uint8Array] => !!file[1]);
    const sha = hash('sha1', ...files.flat());
    revisions.set(sha, files);
    return sha;
  }
  const fileAt = (revision: string, path: string) =>
    revisions.get(revision)?.find(([known]) => known === path)?.[1];

  function send(
    { headers, method }: IncomingMessage,
    response: ServerResponse,
    path: string,
    bytes: Uint8Array,
  ) {
    const start = Number((hub.honoursRanges && /^bytes=(\d+)-$/.exec(headers.range ?? '')?.[1]) || 0);
    if (start > 0)
      response.setHeader('Content-Range', `bytes ${start}-${bytes.length - 1}/${bytes.length}`).statusCode =
        206;
    response.setHeader('Content-Length', bytes.length - start);
    if (!isLarge(path) || method === 'HEAD') return response.end(bytes.subarray(start));
    hub.starts.push(start);
    return hub.sendWeights
      ? hub.sendWeights(response, bytes.subarray(start))
      : response.end(bytes.subarray(start));
  }

  function answerApi(route: string, revision: string, response: ServerResponse) {
    response.setHeader('Content-Type', 'application/json');
    if (route === 'revision') return response.end(JSON.stringify({ id: name, sha: commit() }));
    const entries = revisions.get(revision)!.map(([path, bytes]) => ({
      ...{ type: 'file', path, size: bytes.length, oid: hash('sha1', `blob ${bytes.length}\0`, bytes) },
      ...(isLarge(path) && { lfs: { oid: hash('sha256', bytes) }, oid: hash('sha1', 'a pointer') }),
    }));
    return response.end(JSON.stringify(entries));
  }

  const allowPages = (response: ServerResponse) =>
    response.setHeader('Access-Control-Allow-Origin', '*').setHeader('Access-Control-Expose-Headers', '*');

  const store = await listen((request, response) => {
    hub.tokens.store.push(request.headers.authorization);
    const [, revision, path] = request.url!.split('/');
    send(request, allowPages(response), path, fileAt(revision, path)!);
  });

  const front = await listen((request, response) => {
    const url = request.url!.split('?')[0];
    hub.tokens.hub.push(request.headers.authorization);
    hub.intercept?.(url, allowPages(response));
    if (response.headersSent) return;
    allowPages(response);
    if (url.startsWith('/api/') && !hub.hasApi) return response.writeHead(404).end();
    const [route, asked, path] = url.split(`/${name}/`)[1]?.split('/') ?? [];
    if (!route) return response.writeHead(401).end();
    const revision = asked === 'main' ? commit() : asked;
    if (route !== 'resolve') return answerApi(route, revision, response);
    if (request.method === 'GET') hub.asked.push(path);
    const bytes = fileAt(revision, path);
    if (!bytes) return response.writeHead(404).end();
    response.setHeader('X-Repo-Commit', revision);
    if (!isLarge(path)) return send(request, response, path, bytes);
    const headers = {
      Location: `${store.origin}/${revision}/${path}`,
      'X-Linked-ETag': `"${hash('sha256', bytes)}"`,
    };
    response.writeHead(302, headers).end();
  });

  const hub = {
    ...defaults(makeFiles()),
    origin: front.origin,
    reset: (): void => void Object.assign(hub, defaults(makeFiles())),
    close: (): void => [front, store].forEach((server) => server.close()),
  };
  return hub;
}

/** Announces all that was asked for, sends half, and then calls `then`. */
export const sendHalf =
  (then: (response: ServerResponse) => void = () => {}): Send =>
  (response, bytes) =>
    void response.write(bytes.subarray(0, bytes.length >> 1), () => then(response));

/** After a moment, so that what was sent is read first. */
export const hangUp = (response: ServerResponse): void => void setTimeout(() => response.destroy(), 50);
