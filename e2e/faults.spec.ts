/** Each fault is injected into a running study. It must be named, lose nothing, and leave a way on. */
import { mkdir, writeFile } from 'node:fs/promises';
import { chromium, expect, type Page } from '@playwright/test';
import { button, chooseDevice, goTo, LONG, statusOf, stepOf, SLOW, test, trainWith } from './app';
import { storageFaults, storedBlobs, trainedModel } from './stored';
import { workerKiller, workerOf } from './workers';

const ENDLESS = { Steps: 100_000, 'Batch size': 32, 'Validate every': 100_000 };

const savedStep = async (page: Page) => (await trainedModel(page, 'baseline'))!.state.step;

async function pause(page: Page) {
  await button(page, 'Pause').click();
  await expect(statusOf(page)).toContainText('Paused', LONG);
}

async function resumePast(page: Page, step: number) {
  await button(page, 'Resume').click();
  await expect(statusOf(page)).toContainText('Running', LONG);
  await expect.poll(() => stepOf(page, 'baseline'), LONG).toBeGreaterThan(step);
}

/** Leaves a study paused at a checkpoint. */
async function startAndPause(page: Page) {
  await trainWith(page, ENDLESS);
  await expect.poll(() => stepOf(page, 'baseline'), LONG).toBeGreaterThan(0);
  await pause(page);
}

/** From one pause to the next, with the fault between them. */
async function survive(
  page: Page,
  message: RegExp,
  inject: () => Promise<unknown>,
  mend?: () => Promise<unknown>,
) {
  const [blobs, step] = [await storedBlobs(page), await savedStep(page)];
  await resumePast(page, step);
  await inject();
  await expect(page.getByRole('alert')).toContainText(message, LONG);
  await expect(statusOf(page)).toContainText('Failed');
  expect(await storedBlobs(page)).toEqual(blobs);
  await expect.poll(() => storageFaults(page)).toEqual([]);
  expect(await stepOf(page, 'baseline')).toBe(step);

  await mend?.();
  await resumePast(page, step);
  await pause(page);
  expect(await savedStep(page)).toBeGreaterThan(step);
}

const inEngine = async (page: Page, script: string) =>
  (await workerOf(page, 'engine')).evaluate(`{ ${script} }; 0`);

test('a killed worker, a loss that is no number, and a full disk', SLOW, async ({ page, baseURL }) => {
  const kill = await workerKiller(page);
  await page.goto('');
  await startAndPause(page);

  await survive(page, /A background worker stopped/, () => kill('engine'));

  await survive(page, /Training diverged/, async () => {
    // The weights of the tokens in the loss are made this way.
    await inEngine(page, 'Float32Array.from = (values) => new Float32Array(values.length).fill(NaN)');
    await expect.poll(() => stepOf(page, 'baseline'), LONG).toBeGreaterThan(await stepOf(page, 'baseline'));
    await button(page, 'Pause').click();
  });

  const devTools = await page.context().newCDPSession(page);
  const origin = new URL(baseURL!).origin;
  await survive(
    page,
    /no more room/,
    async () => {
      // Room for a part of the next checkpoint.
      const { usage } = await devTools.send('Storage.getUsageAndQuota', { origin });
      await devTools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: usage + 500_000 });
      // The browser trusts the room that it last saw for up to 30 seconds.
      await page.waitForTimeout(31_000);
      await expect(async () => {
        await page.evaluate(async () => {
          Object.defineProperty(document, 'hidden', { value: true, configurable: true });
          document.dispatchEvent(new Event('visibilitychange'));
        });
        await expect(statusOf(page)).toContainText('Failed', { timeout: 2_000 });
      }).toPass(LONG);
    },
    () => devTools.send('Storage.overrideQuotaForOrigin', { origin }),
  );
});

test('a lost GPU, an invalid GPU call, and no GPU memory', SLOW, async ({ page }) => {
  await chooseDevice(page, 'WebGPU');
  await startAndPause(page);
  const inNextStep = (action: string) => () =>
    inEngine(
      page,
      `const { createCommandEncoder } = GPUDevice.prototype;
       GPUDevice.prototype.createCommandEncoder = function () { ${action}; return createCommandEncoder.call(this); };`,
    );
  await survive(page, /The GPU device was lost/, inNextStep('this.destroy()'));
  await survive(page, /The GPU refused a step/, inNextStep('this.createBuffer({ size: 4, usage: 0 })'));
  // The software adapter has all of the computer's memory, so this error is a stand-in.
  await survive(page, /The GPU ran out of memory/, () =>
    inEngine(page, "GPUDevice.prototype.popErrorScope = async () => new GPUOutOfMemoryError('')"),
  );
});

test(
  'a second tab shows the progress of the first, and can take over when it closes',
  SLOW,
  async ({ page, context }) => {
    await page.goto('');
    await trainWith(page, ENDLESS);
    const second = await context.newPage();
    await second.goto(page.url());
    await expect(statusOf(second)).toContainText('Running in another tab');
    await expect(button(second, 'Resume')).toHaveCount(0);
    const step = await stepOf(page, 'baseline');
    await expect.poll(() => stepOf(second, 'baseline'), LONG).toBeGreaterThan(step);

    await page.close();
    await expect(statusOf(second)).toContainText('Paused');
    await resumePast(second, 0);
  },
);

test('a newer version in another tab stops this one from writing', SLOW, async ({ page, context }) => {
  await page.goto('');
  await startAndPause(page);
  const [blobs, step] = [await storedBlobs(page), await savedStep(page)];
  await resumePast(page, step);

  const newer = await context.newPage();
  await newer.goto('icon.svg');
  await newer.evaluate(
    () => new Promise((resolve) => (indexedDB.open('segue', 1_000).onsuccess = () => resolve(undefined))),
  );
  await button(page, 'Pause').click();
  await expect(page.getByRole('alert').first()).toContainText(/Another tab upgraded.*Reload this page/);
  expect(await storedBlobs(page)).toEqual(blobs);
});

test('a corpus or model that a study needs is not deleted', async ({ page }) => {
  await page.goto('');
  await startAndPause(page);
  const blobs = await storedBlobs(page);
  await goTo(page, 'Device');
  for (const name of [/English-German anaphora.*Corpus/, /baseline.*Model/]) {
    await page
      .getByRole('row', { name })
      .getByRole('button', { name: /Delete/ })
      .click();
    await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
    await expect(page.getByRole('alert')).toContainText(/This is used by the study/);
    expect(await storedBlobs(page)).toEqual(blobs);
    await page.reload();
  }
});

test('where site data is blocked, the page says so', async ({ launchOptions, baseURL }, info) => {
  const profile = info.outputPath('profile');
  await mkdir(`${profile}/Default`, { recursive: true });
  const blocked = { profile: { default_content_setting_values: { cookies: 2 } } };
  await writeFile(`${profile}/Default/Preferences`, JSON.stringify(blocked));
  const context = await chromium.launchPersistentContext(profile, launchOptions);
  try {
    const page = await context.newPage();
    await page.goto(`${baseURL}#/train`);
    await expect(page.getByRole('alert').first()).toContainText(
      /does not let Segue store anything.*Allow site data/,
    );
  } finally {
    await context.close();
  }
});
