/** Reaches into the page's workers, to break them. */
import { expect, type Page, type Worker } from '@playwright/test';

export type WorkerName = 'engine' | 'data';

export async function workerOf(page: Page, name: WorkerName): Promise<Worker> {
  const find = () => page.workers().findLast((worker) => worker.url().includes(`/${name}.worker`));
  await expect.poll(() => find() !== undefined).toBe(true);
  return find()!;
}

/** Call before the page loads. The result ends a worker wherever it is, without a word to the app. */
export async function workerKiller(page: Page): Promise<(name: WorkerName) => Promise<void>> {
  await page.addInitScript(() => {
    const started = new Map<string, globalThis.Worker>();
    Object.assign(globalThis, { started });
    globalThis.Worker = class extends globalThis.Worker {
      constructor(url: string | URL, options?: WorkerOptions) {
        super(url, options);
        started.set(/(\w+)\.worker/.exec(String(url))![1], this);
      }
    };
  });
  return (name) => page.evaluate(`started.get('${name}').terminate()`);
}
