import { expect, type Page } from '@playwright/test';
import { encodeForLink } from '../src/base/link';
import quickstart from '../src/studies/recipes/quickstart.json' with { type: 'json' };
import { button, LONG, statusOf } from './app';

/** Every stage of the quick start, on so little data that it takes a few seconds. */
export const BRIEF_RECIPE = {
  ...quickstart,
  name: 'brief',
  data: { generator: 'anaphora', options: { documents: 100, items: 6, devPairs: 6, testPairs: 6 } },
  training: { ...quickstart.training, steps: 20, batchTokens: 128, validateEvery: 10 },
};

export async function runBriefStudy(page: Page): Promise<void> {
  await page.goto(`#/recipe/${encodeForLink(BRIEF_RECIPE)}`);
  await button(page, 'Run this study').click();
  await expect(statusOf(page)).toContainText('Finished', LONG);
}
