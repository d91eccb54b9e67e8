/** Proves that the app will work without its host, rather than assuming so. */
import { sum } from '../../base/collections';
import { messageOf } from '../../base/errors';
import { READY_MADE_CARDS } from '../../study/ready-made/cards';
import { formatBytes, plural } from '../format';
import { installOffline, releases } from '../stores/offline';
import { engine } from '../workers/engine';
import type { Release } from './releases';

export interface Finding {
  passed: boolean;
  text: string;
}

/** Waits for the first copy of the app. If the cache was cleared since, only a new service worker makes another. */
async function storedRelease(): Promise<Release> {
  await installOffline();
  if (!(await releases.get('chosen'))) {
    await (await navigator.serviceWorker.getRegistration())?.unregister();
    await installOffline();
  }
  const release = await releases.get('chosen');
  if (!release) throw new Error('The app’s files are not stored. Connect, reload and check again.');
  return release;
}

/** Fetches again whatever is missing or damaged. */
async function checkFiles(): Promise<string> {
  const release = (await releases.get('chosen')) ?? (await storedRelease());
  const { length: missing } = await releases.missing(release);
  if (missing > 0)
    await releases.store(release).catch((error: unknown) => {
      throw new Error(
        `${plural(missing, 'file')} of the app could not be restored. Connect, and check again. (${messageOf(error)})`,
      );
    });
  const files = Object.values(release.files);
  const size = formatBytes(sum(files.map(({ bytes }) => bytes)));
  const mended = missing > 0 ? ` ${plural(missing, 'file')} had to be fetched again.` : '';
  return `All ${files.length} files of the app (${size}) are stored, and match their checksums.${mended}`;
}

async function checkWorker(): Promise<string> {
  if (!(await navigator.serviceWorker.getRegistration())?.active) await installOffline();
  return `The browser will open ${releases.root} from those files.`;
}

async function checkModels(): Promise<string> {
  for (const { id, example } of READY_MADE_CARDS) await engine.translate({ modelId: id, sentences: example });
  return `Each of the ${READY_MADE_CARDS.length} ready-made models has just translated its example.`;
}

export async function checkOffline(): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const check of [checkFiles, checkWorker, checkModels])
    findings.push(
      await check().then(
        (text) => ({ passed: true, text }),
        (error: unknown) => ({ passed: false, text: messageOf(error) }),
      ),
    );
  return findings;
}
