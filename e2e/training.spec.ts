import { expect } from '@playwright/test';
import { button, chooseDevice, goTo, LONG, readCharts, statusOf, stepOf, test, trainWith } from './app';
import { storedRecords, trainedModel } from './stored';

test('a study goes on from its checkpoint after a pause, and after a reload', async ({ page }) => {
  await page.goto('');
  await trainWith(page, { Steps: 300, 'Batch size': 64, 'Validate every': 25 });
  await expect.poll(() => stepOf(page, 'baseline'), LONG).toBeGreaterThan(30);
  await button(page, 'Pause').click();
  await expect(statusOf(page)).toContainText('Paused');
  expect((await trainedModel(page, 'baseline'))!.state.step).toBe(await stepOf(page, 'baseline'));
  await button(page, 'Resume').click();
  await expect.poll(() => stepOf(page, 'ctx'), LONG).toBeGreaterThan(30);

  await page.reload();
  await expect(statusOf(page)).toContainText('Paused');
  const { state: before } = (await trainedModel(page, 'ctx'))!;
  expect(before.step).toBeGreaterThanOrEqual(25);
  expect(before.stopped).toBeUndefined();
  expect(await stepOf(page, 'ctx')).toBe(before.step);

  await button(page, 'Resume').click();
  await readCharts(page);
  const { state: after } = (await trainedModel(page, 'ctx'))!;
  expect(after.step).toBe(300);
  expect(after.losses.slice(0, before.losses.length)).toEqual(before.losses);
});

test('cancelling a study deletes it and its unfinished model', async ({ page }) => {
  await page.goto('');
  await trainWith(page, { Steps: 100_000, 'Validate every': 5 });
  await expect.poll(() => stepOf(page, 'baseline'), LONG).toBeGreaterThan(5);
  await button(page, 'Cancel').click();
  await button(page, 'Cancel the study').click();
  await expect(button(page, 'Train both models')).toBeVisible();
  expect(await storedRecords(page, 'studies')).toEqual([]);
  expect(await trainedModel(page, 'baseline')).toBeUndefined();
});

test('a short benchmark gives the time estimate', async ({ page }) => {
  await page.goto('#/train');
  await button(page, 'How long will it take?').click();
  await expect(page.getByText(/of training on this device/)).toBeVisible(LONG);
  await goTo(page, 'Device');
  await expect(page.getByRole('row', { name: /^tiny [\d,]+/ })).toBeVisible();
});

test('on WebGPU, the loss falls and the model translates', async ({ page }) => {
  await chooseDevice(page, 'WebGPU');
  await trainWith(page, { Steps: 400, 'Batch size': 128, 'Validate every': 20 });
  await expect(page.getByRole('list', { name: 'Sample translations by baseline' })).toBeVisible(LONG);
  await button(page, 'Pause').click();
  await expect(statusOf(page)).toContainText('Paused', LONG);
  const { id, device, state } = (await trainedModel(page, 'baseline'))!;
  expect(device!.kind).toBe('webgpu');
  expect(state.losses.at(-1)!.loss).toBeLessThan(state.losses[0].loss - 0.5);

  await page.goto(`#/translate/${id}`);
  await page.getByRole('textbox', { name: 'Document' }).fill('Anna bought a lamp.');
  const translations = page.getByRole('table', { name: 'Translations' });
  await expect(translations).toContainText('Anna bought a lamp.', LONG);
  await expect(translations).toHaveAttribute('aria-busy', 'false', LONG);
  await expect(translations.getByRole('cell').last()).toHaveText(/\S/);
  await expect(page.getByRole('alert')).toHaveText([]);
});
