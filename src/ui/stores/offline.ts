/** Whether the app is kept for use offline, and whether a newer one is waiting to be asked for. */
import { create } from 'zustand';
import { Releases, type Release } from '../offline/releases';
import { activeStudyIds, pauseStudy } from './runs';

interface OfflineState {
  /** The release that this tab started with, once there is a whole one in the cache. */
  running?: Release;
  update?: Release;
}

export const useOffline = create<OfflineState>(() => ({}));

export const releases = new Releases(new URL('.', location.href).href);

/** Why this page cannot be kept offline at all, if it cannot. */
export function offlineObstacle(): string | undefined {
  if (!isSecureContext) return 'Browsers keep a page offline only over HTTPS, or from localhost.';
  if (!('serviceWorker' in navigator))
    return 'This window has no service workers. Private windows often lack them: use an ordinary one.';
  if (import.meta.env.DEV) return 'The development server keeps nothing offline. Use “npm start”.';
}

async function refresh(): Promise<void> {
  const [chosen, newest] = await Promise.all([releases.get('chosen'), releases.get('newest')]);
  useOffline.setState(({ running = chosen }) => ({
    running,
    update: newest?.version === running?.version ? undefined : newest,
  }));
}

function installed(worker: ServiceWorker): Promise<void> {
  return new Promise((resolve, reject) => {
    worker.addEventListener('statechange', () => {
      if (worker.state === 'activated') resolve();
      if (worker.state === 'redundant')
        reject(
          new Error('The app’s files could not all be stored. Check the connection and the free disk space.'),
        );
    });
  });
}

/** Resolves once the service worker has stored the release that it came with. */
export async function installOffline(): Promise<void> {
  const { installing, waiting } = await navigator.serviceWorker.register('./sw.js');
  const pending = installing ?? waiting;
  if (pending) await installed(pending);
  await navigator.serviceWorker.ready;
  await refresh();
}

/** Rejects if the host cannot be reached. */
export async function lookForUpdate(): Promise<void> {
  await (await navigator.serviceWorker.getRegistration())?.update();
  await installOffline();
}

export async function takeUpdate(release: Release): Promise<void> {
  await releases.store(release);
  await Promise.all(activeStudyIds().map(pauseStudy));
  await releases.set('chosen', release);
  location.reload();
}

export function watchOffline(): void {
  if (offlineObstacle()) return;
  // The app works without any of this, and the offline check is where a failure is explained.
  const quietly = (work: () => Promise<void>) => (): void => void work().catch(() => {});
  navigator.serviceWorker.addEventListener('controllerchange', quietly(refresh));
  quietly(refresh)();
  addEventListener('load', quietly(installOffline));
}
