import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, type Page } from '@playwright/test';
import { zipSync } from 'fflate';
import { CHOICES, CORPUS_WRITERS, csv, jsonLines, SET_WRITERS, TALKS, workbook } from '../testing/samples';
import { button, expectAccessible, goTo, test } from './app';
import { chooseFiles, downloaded, pick } from './files';

const card = (page: Page) => page.getByRole('region', { name: /^Import / });
const firstPair = (page: Page) =>
  page.getByRole('group', { name: 'The first pairs' }).locator('.data-row').first();

test.beforeEach(({ page }) => page.goto('#/data'));

test('a workbook is previewed, corrected, stored, browsed and exported', async ({ page }) => {
  const markup = '<img src=x onerror=alert(1)> & <b>bold</b>';
  const pairs = [...TALKS[0], [markup, '=1+1']];
  const rows = [['Talks of 2024'], ['Doc ID', 'Source', 'Target', 'Checked']];
  await chooseFiles(page, 'Choose files', {
    'talks.xlsx': workbook([...rows, ...pairs.map(([en, de]) => ['lamp', en, 'draft', de])]),
  });
  await expect(card(page)).toContainText('Read as xlsx: 1 document, 4 pairs.');
  await expect(card(page)).toContainText('1 title row above the table was passed over');
  await expect(firstPair(page)).toContainText('draft');

  await pick(page, /Checked$/, 'Target');
  await expect(firstPair(page)).toContainText(TALKS[0][0][1]);
  await expectAccessible(page);
  await button(page, 'Import').click();

  const browser = page.getByRole('group', { name: 'Each pair' });
  await expect(browser).toContainText(markup);
  await page.reload();
  await expect(browser).toContainText(markup);
  await expect(browser.locator('img, b')).toHaveCount(0);
  const exported = await downloaded(page, () => button(page, 'Export JSONL').click());
  expect(String(exported)).toBe(
    jsonLines(pairs.map(([source, target]) => ({ doc: 'lamp', source, target }))),
  );
});

test('a folder of packed files is dropped on the page, and its direction can be swapped', async ({
  page,
}, info) => {
  const folder = info.outputPath('talks');
  mkdirSync(folder);
  for (const [name, text] of Object.entries(CORPUS_WRITERS['<d> lines'](TALKS)))
    writeFileSync(join(folder, `${name}.gz`), gzipSync(text));
  await expect(page.getByRole('region', { name: 'Corpora' })).toBeVisible();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  await expect(card(page)).toContainText('Read as line-aligned text: 2 documents, 5 pairs.');
  await expect(firstPair(page)).toContainText(TALKS[0][0].join(''));
  await button(page, 'Swap source and target').click();
  await expect(firstPair(page)).toContainText(TALKS[0][0].toReversed().join(''));
});

test('a bad file is refused with its name, line and cause, and nothing is stored', async ({ page }) => {
  await chooseFiles(page, 'Choose files', {
    'bad.csv': 'source,target\nOne.,Eins.\nTwo.,"Zwei.\nThree.,Drei.\n',
  });
  await expect(page.getByRole('alert')).toContainText('bad.csv, line 3: a cell opens a quote that is never');
  await expect(button(page, 'Import')).toBeDisabled();
  await button(page, 'Cancel').click();

  // This fault lies beyond what the preview reads, so it is met when most of the file has been written.
  await chooseFiles(page, 'Choose files', {
    'late.tsv': `source\ttarget\n${'One.\tEins.\n'.repeat(260_000)}a\tb\tc\n`,
  });
  await expect(card(page)).toContainText('with more to come');
  await button(page, 'Import').click();
  await expect(page.getByRole('alert')).toContainText('late.tsv, line 260002: it has 3 columns', {
    timeout: 90_000,
  });
  await page.reload();
  await expect(page.getByRole('region', { name: 'Corpora' })).toContainText('None yet');
});

test('a published set is recognised, and any other is mapped by hand', async ({ page }) => {
  await chooseFiles(page, 'Choose files', SET_WRITERS['ContraPro JSON and text'](CHOICES));
  await expect(card(page)).toContainText('Read as ContraPro JSON and text: 3 items, 6 candidates.');
  await button(page, 'Import').click();
  await expect(page.getByRole('group', { name: 'Each item' })).toContainText('Ich kaufte eine Lampe.');

  await goTo(page, 'Data');
  const rows = CHOICES.map(({ source, right, wrong }) => [source, right, wrong]);
  await chooseFiles(page, 'Choose files', { 'mine.csv': csv([['source', 'bien', 'mal'], ...rows]) });
  await page.getByRole('radiogroup', { name: 'Read as' }).getByText('Contrastive set').click();
  await expect(card(page)).toContainText('needs a source and candidate translations');
  await pick(page, /bien$/, 'Target');
  await expect(card(page)).toContainText('has only one translation');
  await pick(page, /mal$/, 'Wrong');
  await expect(card(page)).toContainText('Read as CSV: 3 items, 6 candidates.');
});

test('a file that is not UTF-8 is read once its encoding is chosen by its preview', async ({ page }) => {
  const russian = Buffer.from([0xc4, 0xe0, 0x2e, 0x0a]);
  await chooseFiles(page, 'Choose files', { 'a.en': 'A café.\n', 'a.ru.gz': gzipSync(russian) });
  const dialog = page.getByRole('dialog', { name: 'Which encoding is a.ru in?' });
  await expect(dialog.getByRole('status')).toHaveText('Äà.');
  await pick(dialog, /Encoding$/, 'Windows-1251');
  await expect(dialog.getByRole('status')).toHaveText('Да.');
  await expectAccessible(page);
  await button(page, 'Use this encoding').click();
  await expect(firstPair(page)).toContainText('A café.Да.');
});

test('corrected columns keep their roles when the first row is made the header, and back', async ({
  page,
}) => {
  const rows = TALKS[0].map(([en, de]) => [en, 'a draft of it', de]);
  await chooseFiles(page, 'Choose files', { 'a.csv': csv([['erste', 'zweite', 'dritte'], ...rows]) });
  await pick(page, /column 3$/, 'Target');
  await expect(firstPair(page)).toContainText('erstedritte');
  await button(page, 'More corrections').click();
  await pick(page, /first row$/, 'Names the columns');
  await expect(firstPair(page)).toContainText(TALKS[0][0].join(''));
  await pick(page, /zweite$/, 'Target');
  await expect(firstPair(page)).toContainText('a draft of it');
  await pick(page, /first row$/, 'Is data');
  await expect(firstPair(page)).toContainText('erstezweite');
});

test('a zip with two varieties of a language asks which is meant', async ({ page }) => {
  const table = csv([
    ['en', 'pt-PT', 'pt-BR'],
    ['The bus.', 'O autocarro.', 'O ônibus.'],
  ]);
  await chooseFiles(page, 'Choose files', { 'a.zip': zipSync({ 'a.csv': Buffer.from(table) }) });
  await button(page, 'English → Brazilian Portuguese').click();
  await expect(firstPair(page)).toContainText('The bus.O ônibus.');
});
