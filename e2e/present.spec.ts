import { expect } from '@playwright/test';
import { sceneLink } from '../src/inspector/scene';
import { EXAMPLE_SLIDES } from '../src/inspector/slides';
import { button, expectAccessible, LONG, test } from './app';

test('a saved scene is presented in large type, by keys, with the screen kept awake', async ({
  page,
}, info) => {
  // A headless browser has no screen to keep awake, so the lock is a stand-in.
  await page.addInitScript(() => {
    const setAwake = async (awake: boolean) => void Object.assign(window, { awake });
    const request = () => setAwake(true).then(() => ({ release: () => setAwake(false) }));
    Object.defineProperty(navigator, 'wakeLock', { value: { request } });
  });
  const text = page.getByRole('textbox').first();
  const title = page.getByRole('heading', { level: 1 });
  const main = page.getByRole('main');
  const fontSize = () => page.evaluate(() => parseFloat(getComputedStyle(document.body).fontSize));
  const awake = () => page.evaluate('window.awake');

  await page.goto(`#${sceneLink({ model: 'anaphora-ctx' })}`);
  await text.fill('Paul found a horse. It slept.');
  await button(page, 'Save for a talk').click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Лошадь 马');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'See them' }).click();
  for (let place = EXAMPLE_SLIDES.length + 1; place > 2; place--)
    await button(page, `Move scene ${place} up`).click();
  await page.reload();
  await expect(page.getByRole('textbox', { name: 'Title of scene 2' })).toHaveValue('Лошадь 马');
  await expectAccessible(page);
  const usual = await fontSize();

  await button(page, 'Start presenting').click();
  await expect(main).toContainText(/Er\s*war\s*teuer/, LONG);
  await expect(page.getByRole('navigation')).toBeHidden();
  expect(await fontSize()).toBeGreaterThan(1.25 * usual);
  expect(await awake()).toBe(true);
  await page.screenshot({ path: info.outputPath('stage.png') });

  await page.keyboard.press('ArrowRight');
  await expect(title).toHaveText('Лошадь 马');
  await expect(main).toContainText(/Es\s*schlief/);
  await text.fill('Paul found a ');
  await page.keyboard.type('parrot. It slept.');
  await page.keyboard.press('ArrowLeft');
  await expect(main).toContainText(/Er\s*schlief/);
  await page.keyboard.press('Escape');
  await page.keyboard.press('r');
  await expect(text).toHaveValue('Paul found a horse. It slept.');
  await expect(main).toContainText(/Es\s*schlief/);
  await expectAccessible(page);

  await text.focus();
  await page.keyboard.press('PageUp');
  await expect(title).toHaveText('German has three words for “it”');
  await page.keyboard.press('Escape');
  await expect(title).toHaveText('Present');
  expect(await fontSize()).toBe(usual);
  await expect.poll(awake).toBe(false);

  await button(page, 'Link to all').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.evaluate(() => localStorage.clear());
  await page.goto('about:blank');
  await page.goto(link);
  const scenes = page.getByRole('list', { name: 'Saved scenes' }).getByRole('listitem');
  await expect(scenes).toHaveCount(EXAMPLE_SLIDES.length);
  await button(page, 'Replace mine').click();
  await expect(scenes).toHaveCount(EXAMPLE_SLIDES.length + 1);
});
