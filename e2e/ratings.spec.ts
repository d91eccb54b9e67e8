import { expect } from '@playwright/test';
import { writeRatingsFile } from '../src/studies/ratings/file';
import { test } from './app';
import { chooseFiles } from './files';

const passage = (sentence: string) => ({ context: [], sentence });
const task = {
  synthetic: true,
  systems: ['baseline', 'ctx'],
  items: [{ source: passage('It fell.'), translations: [passage('Es fiel.'), passage('Sie fiel.')] }],
};

/** Made-up answers. */
function answersOf(id: string, name: string, time: number, sentence: number): string {
  const judgements = [1, sentence].map((score) => ({ sentence: score, pronoun: true }));
  return writeRatingsFile({
    name: 'Lamps',
    task,
    raters: [{ id, name, answers: [{ item: 0, time, judgements }] }],
  });
}

test('a rater who answered in two browsers counts once, by the later answer', async ({ page }) => {
  await page.goto('#/studies');
  await chooseFiles(page, 'Import a file', { 'home.json': answersOf('home', 'Rater 1', 1, 2) });
  await chooseFiles(page, 'Import answers', { 'work.json': answersOf('work', 'rater 1', 2, 5) });
  await page.getByRole('button', { name: 'Results' }).click();
  await expect(page.getByRole('table', { name: 'All items of synthetic text, 1 rating' })).toContainText(
    '5.00',
  );
  await expect(page.getByRole('link', { name: 'Review' })).toHaveCount(1);
});
