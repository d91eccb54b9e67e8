/** A corpus of TANDO's size, through the code that the Data page and the start of training run. */
import { createWriteStream, openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { expect, it } from 'vitest';
import { syntheticText } from '../../testing/large-corpus';
import { tempFolder, tempLibrary } from '../../testing/temp';
import { readDocuments } from '../study/stored-data';
import { learnBpe } from '../text/bpe/learn-bpe';
import { TokenCorpus } from '../training/token-corpus';
import { createImportApi } from './import-api';

const PAIRS = 2_000_000;
const VOCABULARY = 32_000;

/** Processor time, which other work on the machine changes far less than it does the clock. */
async function timed(work) {
  const start = process.cpuUsage();
  const value = await work();
  const { user, system } = process.cpuUsage(start);
  return [value, (user + system) / 1e6];
}

async function measure(pairs) {
  const [folder, library] = [tempFolder(), tempLibrary()];
  const api = createImportApi(library);
  const files = [];
  for (const [side, name] of ['large.eu', 'large.es'].entries()) {
    await pipeline(syntheticText(pairs, side), createWriteStream(join(folder, name)));
    files.push({ name, blob: await openAsBlob(join(folder, name)) });
  }

  const [{ corpusId }, importing] = await timed(() => api.importFiles({ files, options: {} }));
  async function* sentences() {
    for await (const document of readDocuments(library, corpusId))
      for (const { source, target } of document.pairs) yield* [source, target];
  }
  const [tokens, tokenising] = await timed(async () =>
    new TokenCorpus().add(readDocuments(library, corpusId), await learnBpe(sentences(), VOCABULARY), 95),
  );
  const [rows, browsing] = await timed(() => api.browseCorpus(corpusId, pairs - 100, 200));

  expect([tokens.pairs, rows.length]).toEqual([pairs, 100]);
  expect(rows.at(-1)).toMatchObject({ number: pairs, target: expect.stringMatching(` ${pairs % 1000}\\.$`) });
  const megabytes = (files[0].blob.size + files[1].blob.size) / 1e6;
  return {
    pairs,
    megabytes,
    importing,
    tokenising,
    browsing,
    peak: process.resourceUsage().maxRSS * 1024e-6,
  };
}

it('two million pairs import, tokenise and can be browsed, in linear time and under 1 GB', async () => {
  const [quarter, whole] = [await measure(PAIRS / 4), await measure(PAIRS)];
  console.table([quarter, whole]);
  // Linear growth gives 4, and quadratic 16.
  expect(whole.importing / quarter.importing).toBeLessThan(6);
  expect(whole.tokenising / quarter.tokenising).toBeLessThan(6);
  expect(whole.peak).toBeLessThan(1000);
});
