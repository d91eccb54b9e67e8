import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { marianFiles, type Files } from './marian';

export const HUB_MODEL = 'Example/tiny-marian';

/** A stand-in for the hub on this machine. Like the real one, it redirects to where the weights are. */
export async function startHub() {
  const hub = {
    origin: '',
    files: marianFiles() as Files,
    /** The files asked for, in order. */
    asked: [] as string[],
    /** Answers for the weights in the server's place. */
    sendWeights: undefined as ((response: ServerResponse, bytes: Uint8Array) => void) | undefined,
    reset: () => void Object.assign(hub, { files: marianFiles(), asked: [], sendWeights: undefined }),
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer(({ url = '' }, response) => {
    response.setHeader('Access-Control-Allow-Origin', '*');
    const name = url.slice(url.lastIndexOf('/') + 1);
    const bytes = hub.files[name];
    if (url.startsWith('/large/') && bytes)
      return hub.sendWeights ? hub.sendWeights(response, bytes) : response.end(bytes);
    hub.asked.push(name);
    if (!url.startsWith(`/${HUB_MODEL}/resolve/main/`)) return response.writeHead(401).end();
    if (!bytes) return response.writeHead(404).end();
    if (/\.(safetensors|bin)$/.test(name))
      return response.writeHead(302, { Location: `/large/${name}` }).end();
    response.end(bytes);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  hub.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return hub;
}

/** Announces the whole file, sends half, and then calls `then`. */
export const sendHalf =
  (then: (response: ServerResponse) => void = () => {}) =>
  (response: ServerResponse, bytes: Uint8Array) =>
    void response
      .writeHead(200, { 'Content-Length': bytes.length })
      .write(bytes.subarray(0, bytes.length >> 1), () => then(response));
