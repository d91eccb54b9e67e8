import { expect } from '@playwright/test';
import { findFirefox } from '../scripts/browser.js';
import { button, LONG, readCharts, test } from './app';

// This channel drives an ordinary Firefox, through WebDriver BiDi.
test.use({
  browserName: 'firefox',
  channel: 'moz-firefox',
  serviceWorkers: 'allow',
  launchOptions: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    ({}, use) => use({ executablePath: findFirefox() }),
    { scope: 'worker' },
  ],
});

test('the quick start passes in Firefox, on WebAssembly', async ({ page }, info) => {
  await page.goto('');
  expect(await page.evaluate(() => navigator.userAgent)).toContain('Firefox');
  await expect(page.getByRole('group', { name: 'With context' })).toContainText('Er war teuer.', LONG);
  await expect(page.getByRole('banner')).toContainText('WebAssembly');
  await button(page, 'Train these two models yourself').click();
  const charts = await readCharts(page, 1_200_000);
  console.log(charts.accuracy);
  expect(charts.accuracy).toContain(' baseline: 33.3%');
  expect(Number(/ ctx: ([\d.]+)%/.exec(charts.accuracy)![1])).toBeGreaterThanOrEqual(95);
  await page.screenshot({ path: info.outputPath('result.png') });

  await page.reload();
  expect(await readCharts(page)).toEqual(charts);
  await page.goto('#/present');
  await button(page, 'Check that it is ready for offline').click();
  await expect(page.getByRole('region', { name: 'Offline' })).toContainText('Ready for offline', LONG);
});
