/** Building a corpus and a set on the Data page, from synthetic text. */
import { expect, type Page } from '@playwright/test';
import { button, chooseDevice, expectAccessible, goTo, LONG, statusOf, SLOW, test } from './app';
import { choose, fill, importFile, openTool, saveAs } from './build';

const textFile = (name: string, text: string) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(text),
});

const ENGLISH = [
  textFile(
    '1.txt',
    'Marta Silva opened the museum in Lisbon in 1998. It has 42 rooms. It shows 900 paintings.',
  ),
  textFile(
    '2.txt',
    'The train leaves Berlin at 7. Nobody knows why the driver always hums that old tune to himself. It reaches Hamburg after 105 minutes.',
  ),
];
const FRENCH = [
  textFile('a.txt', 'Le train quitte Berlin à 7 heures. Il arrive à Hambourg après 105 minutes.'),
  textFile(
    'b.txt',
    'Marta Silva a ouvert le musée à Lisbonne en 1998. Il a 42 salles. Il montre 900 tableaux.',
  ),
];

/** Twenty dialogues, in tu and vous by turns. The first five have a pair of mere punctuation. */
function dialogues(name: string) {
  const lines = Array.from({ length: 20 }, (_, doc) =>
    [
      [`Are you in room ${doc}?`, doc % 2 ? `Tu es en salle ${doc} ?` : `Vous êtes en salle ${doc} ?`],
      [`You have ${doc} keys.`, doc % 2 ? `Tu as ${doc} clés.` : `Vous avez ${doc} clés.`],
      doc < 5 ? ['...', '?!'] : [`It is floor ${doc}.`, `C'est l'étage ${doc}.`],
      [`Door ${doc} is open.`, `La porte ${doc} est ouverte.`],
    ].map(([source, target]) => JSON.stringify({ doc, source, target })),
  );
  return textFile(`${name}.en-fr.jsonl`, lines.flat().join('\n'));
}

const card = (page: Page) => page.getByRole('region', { name: 'About' });

test('documents are aligned, their links mended, and the result stored', async ({ page }) => {
  await page.goto('#/data');
  await page.getByRole('link', { name: 'Align documents' }).click();
  for (const [name, files] of [
    ['Source', ENGLISH],
    ['Target', FRENCH],
  ] as const)
    await page
      .getByRole('region', { name })
      .locator('input[type=file]')
      .first()
      .setInputFiles([...files]);
  await choose(page, 'From', 'English');
  await choose(page, 'Into', 'French');
  await expectAccessible(page);
  await button(page, 'Align').click();
  await expect(page.getByText('5 links in 2 pairs of documents')).toBeVisible();

  await button(page, 'Next pair').click();
  await expect(page.getByRole('listitem').filter({ hasText: 'Nobody knows' })).toContainText('No link');
  await button(page, 'Unlink sentence 3').click();
  await expect(page.getByText('4 links in')).toBeVisible();
  await button(page, 'Undo').click();
  for (const name of [/The train leaves/, /Nobody knows/, /Le train quitte/])
    await page.getByRole('button', { name }).click();
  await expectAccessible(page);
  await button(page, 'Link').click();

  await goTo(page, 'Data');
  await page.getByRole('link', { name: 'Align documents' }).click();
  await saveAs(page, 'Mended');
  await expect(page.getByText('2 documents · 5 pairs')).toBeVisible();
  await expect(page.getByText('The train leaves Berlin at 7. Nobody knows')).toBeVisible();
  await expect(card(page)).toContainText('Links mended: 1.');
});

test('a corpus is cleaned, split and merged, with a preview of each step', SLOW, async ({ page }) => {
  await page.goto('#/data');
  await importFile(page, dialogues('copy'), 'Copy');
  await importFile(page, dialogues('chat'), 'Chat');

  await openTool(page, 'Clean');
  await expect(page.getByText('Keeps 75 of 80 pairs')).toBeVisible();
  await expect(page.getByRole('group', { name: /^Pairs with only punctuation/ })).toContainText('?!');
  await fill(page, 'Smallest block', 2);
  await expect(page.getByText('Keeps 70 of 80 pairs')).toBeVisible();
  await expectAccessible(page);
  await saveAs(page, 'Clean');

  await openTool(page, 'Split');
  await fill(page, 'Pairs in test', 999);
  await expect(page.getByRole('alert')).toContainText('The test split cannot have 999 pairs');
  await fill(page, 'Pairs in test', 8);
  await fill(page, 'Smallest held-out block', 4);
  const row = (name: string) => page.getByRole('row', { name }).getByRole('cell');
  await expect(row('All')).toHaveText(['58 (2/4/3)', '4 (4/4/4)', '8 (4/4/4)']);
  await expect(
    page
      .getByRole('img', { name: /median is 4 words/ })
      .locator('rect')
      .first(),
  ).toBeAttached();
  await saveAs(page, 'Split');

  await openTool(page, 'Merge');
  await page.getByText('Copy 80 pairs').click();
  await expect(row('Copy')).toHaveText(['80 (4/4/4)', '–', '–']);
  await expect(page.getByText('8 of the 8 sentences of the test split also occur in training')).toBeVisible();
  await expectAccessible(page);
  await saveAs(page, 'Both');
  await expect(card(page).getByRole('listitem')).toContainText([
    /kept 70 of 80/,
    /Split by document/,
    /Merged: “Split”, “Copy”/,
  ]);
  await goTo(page, 'Data');
  await expect(page.getByRole('listitem').filter({ hasText: 'Chat' })).toContainText('80 pairs');
});

test('a mined set is corrected, and is not stored while an item is unfair', async ({ page }) => {
  await page.goto('#/data');
  await importFile(page, dialogues('chat'), 'Chat');
  await openTool(page, 'Mine a contrastive set');
  await fill(page, 'Most items', 4);
  await button(page, 'Find items').click();

  const item = page.getByRole('article', { name: 'Item 1' });
  await expect(item.locator('mark')).toHaveText(['Tu as', 'Vous avez']);
  await expect(item.getByRole('radio', { checked: true })).toHaveAccessibleName(/cue 1 Are you in room/);
  await expectAccessible(page);
  async function correct(text: string) {
    await item.getByRole('button', { name: 'Edit the wrong candidate' }).click();
    await item.getByRole('textbox').fill(text);
    await page.keyboard.press('Enter');
  }
  await correct(await item.getByText(/clés/).first().innerText());
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('Item 1: The candidates are the same.');
  await correct('Vous avez <b>des</b> clés.');
  await button(page, 'Remove item 2').click();
  await expect(page.getByRole('region', { name: 'Balance' })).toContainText(
    'Always answering “tu” would score 67%',
  );
  await saveAs(page, 'Register');
  await expect(page.getByText('Vous avez <b>des</b> clés.')).toBeVisible();
  await expect(card(page)).toContainText('Edited: 3 changes.');
});

test('a tokenised set is detokenised on import', async ({ page }) => {
  const item = {
    sourceContext: ['Well , hello .'],
    source: 'I don &apos;t know .',
    candidates: ['Je l&apos; ignore .', 'Non , merci .'],
    answer: 0,
  };
  await page.goto('#/data');
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles(textFile('set.en-fr.jsonl', JSON.stringify(item)));
  await page.getByText('This text looks tokenised').click();
  await expect(page.getByText("I don't know.")).toBeVisible();
  await button(page, 'Import').click();
  await expect(card(page)).toContainText('Detokenised.');
  await expect(page.getByText("Je l'ignore.")).toBeVisible();
});

test(
  "Chinese is segmented by jieba in the browser, when a study asks for the papers' preprocessing",
  SLOW,
  async ({ page }) => {
    const lines = Array.from({ length: 24 }, (_, line) =>
      JSON.stringify({ doc: line >> 1, zh: '我们喜欢北京大学。', en: 'We like Peking University.' }),
    );
    await chooseDevice(page, 'WebAssembly');
    await importFile(page, textFile('talk.zh-en.jsonl', lines.join('\n')), 'Talk');
    await goTo(page, 'Train');
    await button(page, 'More settings').click();
    await fill(page, 'Steps', 4);
    await choose(page, 'Tokeniser', 'As in the papers');
    const dictionary = page.waitForResponse(/jieba.*\.wasm/, LONG);
    await button(page, 'Train both models').click();
    expect((await dictionary).ok()).toBe(true);
    await expect(statusOf(page)).toContainText('Finished', LONG);
  },
);
