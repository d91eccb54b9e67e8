/** Steps that give the page files, and take them from it. */
import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import type { Files } from '../testing/samples';
import { button } from './app';

export async function chooseFiles(page: Page, label: string, files: Files | string[]): Promise<void> {
  const choosing = page.waitForEvent('filechooser');
  await button(page, label).click();
  const chosen = Array.isArray(files)
    ? files
    : Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) }));
  await (await choosing).setFiles(chosen);
}

export async function pick(scope: Page | Locator, select: string | RegExp, option: string): Promise<void> {
  await scope.getByRole('button', { name: select }).click();
  const page = 'page' in scope ? scope.page() : scope;
  await page.getByRole('option', { name: option }).first().click();
}

export async function downloaded(page: Page, start: () => Promise<void>): Promise<Buffer> {
  const downloading = page.waitForEvent('download');
  await start();
  return readFile(await (await downloading).path());
}

/** The file that a chart's or a table's Export menu gives. */
export function exported(scope: Page | Locator, title: RegExp, format: string): Promise<Buffer> {
  const page = 'page' in scope ? scope.page() : scope;
  return downloaded(page, async () => {
    await scope.getByRole('button', { name: title }).click();
    await page.getByRole('menuitem', { name: format }).click();
  });
}

export async function dropFile(target: Locator, name: string, text: string): Promise<void> {
  const dataTransfer = await target.page().evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [name, text],
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

/** A script. No test can press the system's dialog, so a file of the origin's own stands in for the chosen one. */
export const CHOSEN_FILE =
  "navigator.storage.getDirectory().then((folder) => folder.getFileHandle('chosen', { create: true }))";
