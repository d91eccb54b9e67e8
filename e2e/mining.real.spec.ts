import { readFileSync } from 'node:fs';
import { expect, test, type Page } from '@playwright/test';
import { serveDataMirror } from '../testing/data-mirror';
import { button, chooseDevice, expectAccessible, LONG } from './app';
import { fill, importFile, openTool, saveAs } from './build';

async function downloaded(page: Page, press: () => Promise<void>) {
  const [file] = await Promise.all([page.waitForEvent('download'), press()]);
  return {
    name: file.suggestedFilename(),
    mimeType: 'application/octet-stream',
    buffer: readFileSync(await file.path()),
  };
}

test('a tu/vous set mined from DiaBLa is scored, exported, and imported again unchanged', async ({
  page,
}) => {
  const mirror = await serveDataMirror();
  const hosts = new Set<string>();
  page.on('request', (request) => hosts.add(new URL(request.url()).hostname));
  await chooseDevice(page, 'WebAssembly');

  await test.step('fetch it from a mirror on this machine', async () => {
    await page.goto('#/data/catalogue');
    const entry = page.getByRole('region', { name: 'DiaBLa' });
    await expect(entry).toContainText(/Bawden.*CC BY-SA 4.0.*rbawden\/DiaBLa-dataset/);
    await button(page, 'Download from a mirror').click();
    await fill(page, 'Address of the mirror', mirror.origin);
    await expectAccessible(page);
    await entry.getByRole('button', { name: /Download/ }).click();
    await entry.getByRole('link', { name: 'DiaBLa en-fr' }).click(LONG).finally(mirror.close);
    await expect(page.getByText('144 documents · 5,748 pairs')).toBeVisible();
  });

  await openTool(page, 'Mine a contrastive set');
  await fill(page, 'Most items', 100);
  await button(page, 'Find items').click();
  await expect(page.getByRole('region', { name: 'Balance' })).toContainText(/tu50vous50/);
  await button(page, 'Score').click();
  const check = page.getByRole('region', { name: 'Does it need context?' });
  await expect(check).toContainText(/Without context[\d.]+%\d+ of 100.*With context[\d.]+%\d+ of 100/, LONG);
  console.log((await check.locator('dl').innerText()).replace(/\s+/g, ' '));

  const exportAs = (name: string) =>
    downloaded(page, async () => {
      await page.getByRole('button', { name: /^Export/ }).click();
      await page.getByRole('menuitem', { name }).click();
    });
  const [jsonl, contrapro] = [await exportAs('JSONL'), await exportAs('ContraPro files')];
  await saveAs(page, 'Mined');
  const fingerprint = page.getByRole('region', { name: 'About' }).locator('code');
  const mined = await fingerprint.innerText();

  await importFile(page, jsonl, 'Imported');
  await expect(fingerprint).toHaveText(mined);
  const again = await downloaded(page, () => button(page, 'Export JSONL').click());
  expect(again.buffer.toString()).toBe(jsonl.buffer.toString());

  await importFile(page, contrapro, 'As ContraPro');
  await expect(page.getByRole('region', { name: 'About' })).toContainText(
    /Up to 5 sentences.*tu \(50\), vous \(50\)/,
  );
  expect([...hosts].filter((host) => !['', 'localhost', '127.0.0.1'].includes(host))).toEqual([]);
});
