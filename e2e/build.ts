/** Steps that the tests of the corpus tools share. */
import { expect, type Locator, type Page } from '@playwright/test';
import { button, goTo } from './app';

type Upload = Parameters<Locator['setInputFiles']>[0];

export async function choose(page: Page, label: string, option: string): Promise<void> {
  await page.getByRole('button', { name: new RegExp(`${label}$`) }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

export async function fill(page: Page, name: string, value: string | number): Promise<void> {
  await page.getByRole('textbox', { name }).fill(String(value));
  await page.keyboard.press('Tab');
}

export async function openTool(page: Page, name: string): Promise<void> {
  await page.getByRole('group', { name: 'Tools' }).getByRole('link', { name }).click();
}

export async function saveAs(page: Page, name: string): Promise<void> {
  await fill(page, 'Name of the new', name);
  await button(page, 'Save').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
}

export async function importFile(page: Page, file: Upload, name: string): Promise<void> {
  await goTo(page, 'Data');
  await page.getByRole('region', { name: 'Import' }).locator('input[type=file]').first().setInputFiles(file);
  await page.getByRole('textbox', { name: 'Name' }).fill(name);
  await button(page, 'Import').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
}
