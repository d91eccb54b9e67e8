import { rm, stat, writeFile } from 'node:fs/promises';
import { chromium, expect, type Page } from '@playwright/test';
import { range } from '../src/base/collections';
import { writeBundle } from '../src/library/bundle/write';
import { FolderStorage } from '../src/library/folder/folder-storage';
import { Library } from '../src/library/library';
import { saveCorpus } from '../src/library/stored/data';
import { button, test } from './app';
import { chooseFiles, CHOSEN_FILE } from './files';
import { storedBlobs } from './stored';

const PATIENTLY = { timeout: 10 * 60_000 };

/** Synthetic: 1.1 GB of text, in chunks of 8 MB that all differ. */
function* documents() {
  const source = 'word '.repeat(400);
  for (const id of range(138))
    yield { id: `${id}`, pairs: range(4_000).map(() => ({ source, target: `${id}` })) };
}

test('a library of over 1 GB is backed up and restored', async ({ launchOptions, baseURL }, info) => {
  const library = new Library(new FolderStorage(info.outputPath('library')));
  const { id } = await saveCorpus(library, { name: 'Large', synthetic: true, history: [] }, documents());
  const [first, second] = [info.outputPath('first.segue'), info.outputPath('second.segue')];
  await writeFile(
    first,
    writeBundle(library, [{ collection: 'corpora', id }], { kind: 'backup', name: 'Large' }),
  );

  // A profile on disk, as a user has: a temporary one keeps IndexedDB in memory.
  async function restoredInNewProfile(file: string, then?: (page: Page) => Promise<void>) {
    const context = await chromium.launchPersistentContext(`${file}.profile`, launchOptions);
    try {
      const page = await context.newPage();
      await page.goto(`${baseURL}#/device`);
      await chooseFiles(page, 'Restore a backup', [file]);
      await expect(page.getByText('Restored 1 item.')).toBeVisible(PATIENTLY);
      await then?.(page);
      return await storedBlobs(page);
    } finally {
      await context.close();
    }
  }

  const before = await restoredInNewProfile(first, async (page) => {
    await page.evaluate('globalThis.showSaveFilePicker = undefined');
    const downloading = page.waitForEvent('download', PATIENTLY);
    await button(page, 'Back up everything').click();
    await (await downloading).saveAs(second);

    await page.evaluate(`globalThis.showSaveFilePicker = () => ${CHOSEN_FILE}; 0`);
    await button(page, 'Back up everything').click();
    const streamed = `${CHOSEN_FILE}.then((handle) => handle.getFile()).then((file) => file.size, () => 0)`;
    await expect.poll(() => page.evaluate(streamed), PATIENTLY).toBe((await stat(second)).size);
  });
  expect((await stat(second)).size).toBeGreaterThan(2 ** 30);
  expect(Object.values(before).flat()).toHaveLength(138);
  expect(await restoredInNewProfile(second)).toEqual(before);
  await rm(info.outputDir, { recursive: true });
});
