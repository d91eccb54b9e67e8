/** Serves the chosen release from the cache, with the headers that a static host may be unable to send. */
import { ISOLATION_HEADERS } from '../src/base/isolation';
import { POLICY_HEADERS } from '../src/base/security-policy';
import { PAGE, Releases, type Release } from '../src/ui/offline/releases';

/** TypeScript's types for service workers cannot be loaded beside those of the DOM. */
interface ServiceEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: ServiceEvent) => void): void;
};

/** Filled in by the build. */
declare const RELEASE: Release;

const built = RELEASE;
const releases = new Releases(self.registration.scope);

async function install(): Promise<void> {
  await releases.store(built);
  await releases.set('newest', built);
  if (!(await releases.get('chosen'))) await releases.set('chosen', built);
  // Taking over changes nothing that the user sees: the chosen release is still the one served.
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  // Not awaited: Firefox waits for every worker to answer, which kernel threads never do, and holds all requests
  // until this function ends.
  void self.clients.claim();
  await releases.removeAllBut([built, (await releases.get('chosen')) ?? built]);
}

async function findCached(path: string): Promise<Response | undefined> {
  const chosen = await releases.get('chosen');
  const cached = chosen && (await releases.file(chosen, path));
  // A tab that was open during an update still asks for the scripts of its own release.
  return cached ?? (path.startsWith('assets/') ? caches.match(releases.root + path) : undefined);
}

async function respond(request: Request, path: string): Promise<Response> {
  const response = (await findCached(path).catch(() => undefined)) ?? (await fetch(request));
  if (response.status !== 200) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries({ ...ISOLATION_HEADERS, ...POLICY_HEADERS }))
    headers.set(name, value);
  return new Response(response.body, { headers });
}

/** Whatever else lives below the app's address is left alone. */
const isOwn = (path: string): boolean => Object.hasOwn(built.files, path) || /^(assets|models)\//.test(path);

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  const address = origin + pathname;
  if (event.request.method !== 'GET' || !address.startsWith(releases.root)) return;
  const path = address.slice(releases.root.length) || PAGE;
  if (isOwn(path) && !searchParams.has('release')) event.respondWith(respond(event.request, path));
});
