/** The tab is closed, or a worker killed, at seeded random moments. */
import { writeFile } from 'node:fs/promises';
import { expect, type BrowserContext, type Page } from '@playwright/test';
import { range } from '../src/base/collections';
import { Random } from '../src/base/random';
import { button, previewFiles, LONG, readCharts, statusOf, stepOf, test, trainWith } from './app';
import { storageFaults, storedBlobs, storedRecords } from './stored';
import { workerKiller, type WorkerName } from './workers';

const MOMENTS = 20;

/** A page that can be broken off, and is then opened again as its user would. */
async function open(context: BrowserContext, url: string) {
  const page = await context.newPage();
  const kill = await workerKiller(page);
  await page.goto(url);
  return { page, kill };
}

async function interrupt(
  context: BrowserContext,
  tab: Awaited<ReturnType<typeof open>>,
  what: WorkerName | 'tab',
) {
  const url = tab.page.url();
  if (what !== 'tab') return tab.kill(what).then(() => tab);
  await tab.page.close();
  return open(context, url);
}

const weightsOf = async (page: Page) =>
  Object.entries(await storedBlobs(page)).filter(([name]) => /^models\/.*\/model$/.test(name));

test('a study that is broken off 20 times ends with the weights of an unbroken one', async ({
  browser,
  context,
  baseURL,
}) => {
  // With dropout, and with so many checkpoints that much of the time goes into saving.
  const settings = { Steps: 240, 'Batch size': 64, 'Validate every': 4, Patience: 1_000, Dropout: 0.1 };
  const unbroken = await browser.newPage({ baseURL });
  await unbroken.goto('');
  await trainWith(unbroken, settings);
  await readCharts(unbroken, 15 * 60_000);
  const expected = await weightsOf(unbroken);
  await unbroken.close();

  const random = new Random(1);
  let tab = await open(context, '');
  await trainWith(tab.page, settings);
  const progress = async () => (await stepOf(tab.page, 'baseline')) + (await stepOf(tab.page, 'ctx'));
  for (const moment of range(MOMENTS)) {
    await expect.poll(progress, LONG).toBeGreaterThan(20 * moment);
    await tab.page.waitForTimeout(random.below(500));
    tab = await interrupt(context, tab, random.pick(['tab', 'engine'] as const));
    await expect(statusOf(tab.page)).toContainText(/Paused|Failed/);
    await expect.poll(() => storageFaults(tab.page)).toEqual([]);
    await button(tab.page, 'Resume').click();
  }
  await expect(statusOf(tab.page)).toContainText('Running');
  await readCharts(tab.page, 15 * 60_000);
  expect(expected.length).toBeGreaterThanOrEqual(2);
  expect(await weightsOf(tab.page)).toEqual(expected);
});

test('an import that is broken off 20 times stores all or nothing', async ({ context }, info) => {
  const PAIRS = 150_000;
  const file = info.outputPath('synthetic.tsv');
  const rows = range(PAIRS).map((i) => `${i >> 4}\tThis is sentence ${i}.\tDas ist Satz ${i}.\n`);
  await writeFile(file, `doc\ten\tde\n${rows.join('')}`);

  let tab = await open(context, '');
  await previewFiles(tab.page, [file]);
  const started = Date.now();
  await button(tab.page, 'Import').click();
  await tab.page.waitForURL(/corpus/, LONG);
  const duration = Date.now() - started;
  const first = await storedBlobs(tab.page);

  const random = new Random(2);
  let brokenOff = 0;
  for (let moment = 0; moment < MOMENTS; moment++) {
    const before = (await storedRecords(tab.page, 'corpora')).length;
    await tab.page.reload();
    await previewFiles(tab.page, [file]);
    await button(tab.page, 'Import').click();
    await tab.page.waitForTimeout(random.below(0.8 * duration));
    const what = random.pick(['tab', 'data'] as const);
    tab = await interrupt(context, tab, what);
    const corpora = await storedRecords(tab.page, 'corpora');
    if (corpora.length === before) brokenOff++;
    if (corpora.length === before && what === 'data')
      await expect(tab.page.getByRole('alert')).toContainText(/Nothing was imported.*worker stopped/);
    expect(corpora.map(({ pairs }) => pairs)).toEqual(corpora.map(() => PAIRS));
    await expect.poll(() => storageFaults(tab.page)).toEqual([]);
    expect(await storedBlobs(tab.page)).toMatchObject(first);
  }
  expect(brokenOff).toBeGreaterThan(MOMENTS / 2);
});
