import { execFileSync } from 'node:child_process';
import { createWriteStream, rmSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { chromium, expect, test } from '@playwright/test';
import { syntheticText } from '../testing/large-corpus';
import { button } from './app';
import { chooseFiles } from './files';

const PAIRS = 2_000_000;

test('two million pairs are imported and browsed with the tab under 1 GB', async ({
  launchOptions,
  baseURL,
}, info) => {
  // With a profile, since a private window keeps IndexedDB in memory.
  const context = await chromium.launchPersistentContext(info.outputPath('profile'), {
    ...launchOptions,
    baseURL,
  });
  const session = await context.browser()!.newBrowserCDPSession();
  const paths = ['large.eu', 'large.es'].map((name) => info.outputPath(name));
  for (const [side, path] of paths.entries())
    await pipeline(syntheticText(PAIRS, side), createWriteStream(path));

  const page = await context.newPage();
  await page.goto('#/data');
  await chooseFiles(page, 'Choose files', paths);
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const renderers = processInfo.flatMap(({ type, id }) => (type === 'renderer' ? id : []));
  let peak = 0;
  const watch = setInterval(() => {
    const kilobytes = String(execFileSync('ps', ['-o', 'rss=', '-p', renderers.join()]));
    peak = Math.max(peak, ...kilobytes.split('\n').map((line) => Number(line) * 1024e-6));
  }, 250);
  try {
    await button(page, 'Import').click({ timeout: 120_000 });
    await expect(page.getByRole('group', { name: 'Each pair' })).toContainText('Document 1', {
      timeout: 1_200_000,
    });
    await expect(page.getByRole('main')).toContainText('2,000,000 pairs');
    await page.getByRole('textbox', { name: 'Go to pair' }).fill('1999999');
    await page.keyboard.press('Enter');
    await expect(page.locator('.data-row').last()).toContainText(/^2,000,000.* 0\.$/);
  } finally {
    clearInterval(watch);
    await context.close();
    rmSync(info.outputDir, { recursive: true });
  }
  console.log(`The tab's memory peaked at ${peak.toFixed(0)} MB.`);
  expect(peak).toBeGreaterThan(0);
  expect(peak).toBeLessThan(1000);
});
