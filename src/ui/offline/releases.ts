/**
 * The copies of the app in the browser's cache, shared by the page and the service worker.
 *
 * Each build is a release with a cache of its own, and one of them is *chosen*. The service worker serves that one
 * until the user chooses another. Workbox cannot do this: its waiting update takes over once every tab is closed,
 * which may be on the morning of a talk. A newer service worker serves older releases, so this layout must last.
 */

export interface Release {
  version: string;
  /** The script that index.html starts. */
  entry: string;
  /** By path from the app's root. */
  files: Record<string, { sha256: string; bytes: number }>;
}

type Role = 'chosen' | 'newest';

export const PAGE = 'index.html';

async function isIntact(release: Release, path: string, response: Response): Promise<boolean> {
  // Some hosts add to the HTML that they serve.
  if (path === PAGE) return (await response.text()).includes(release.entry);
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await response.arrayBuffer()));
  return btoa(String.fromCharCode(...digest)) === release.files[path].sha256;
}

export class Releases {
  /** Caches belong to an origin, where several copies of Segue may live under different paths. */
  private readonly prefix: string;

  /** `root` is the app's address, ending in a slash. */
  constructor(readonly root: string) {
    this.prefix = `segue ${root} `;
  }

  async get(role: Role): Promise<Release | undefined> {
    const response = await caches.match(this.root + role, { cacheName: `${this.prefix}roles` });
    return (await response?.json()) as Release | undefined;
  }

  async set(role: Role, release: Release): Promise<void> {
    await (await caches.open(`${this.prefix}roles`)).put(this.root + role, Response.json(release));
  }

  file({ version }: Release, path: string): Promise<Response | undefined> {
    return caches.match(this.root + path, { cacheName: this.prefix + version });
  }

  /** The paths of the files that are absent from the release's cache, or differ from what was built. */
  async missing(release: Release): Promise<string[]> {
    const missing: string[] = [];
    for (const path of Object.keys(release.files)) {
      const cached = await this.file(release, path);
      if (!cached || !(await isIntact(release, path, cached))) missing.push(path);
    }
    return missing;
  }

  /** Completes the release's cache. Files that an earlier release shares are not downloaded again. */
  async store(release: Release): Promise<void> {
    const cache = await caches.open(this.prefix + release.version);
    const paths = await this.missing(release);
    const storeNext = async (): Promise<void> => {
      for (let path; (path = paths.pop());)
        await cache.put(this.root + path, await this.obtain(release, path));
    };
    await Promise.all([storeNext(), storeNext(), storeNext()]);
  }

  async removeAllBut(kept: Release[]): Promise<void> {
    const names = ['roles', ...kept.map(({ version }) => version)].map((name) => this.prefix + name);
    for (const name of await caches.keys())
      if (name.startsWith(this.prefix) && !names.includes(name)) await caches.delete(name);
  }

  private async obtain(release: Release, path: string): Promise<Response> {
    const known = path === PAGE ? undefined : await caches.match(this.root + path);
    if (known && (await isIntact(release, path, known.clone()))) return known;
    // The query takes the request past the service worker, and past a stale copy at the host.
    const response = await fetch(`${this.root}${path}?release=${release.version}`, { cache: 'no-store' });
    if (!response.ok) throw new Error(`The host answered ${response.status} for ${path}.`);
    if (!(await isIntact(release, path, response.clone())))
      throw new Error(`The host has another version of ${path}.`);
    // Made anew, because a page cannot be opened from a response that was redirected.
    const headers = { 'Content-Type': response.headers.get('Content-Type') ?? 'application/octet-stream' };
    return new Response(await response.blob(), { headers });
  }
}
