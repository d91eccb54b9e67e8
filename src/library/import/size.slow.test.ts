/** A corpus of TANDO's size, through the code that the Data page and the start of training run. */
import { createWriteStream, openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { expect, it } from 'vitest';
import { syntheticText } from '../../../testing/large-corpus';
import { tempFolder, tempLibrary } from '../../../testing/temp';
import { readDocuments } from '../stored/data';
import { learnBpe } from '../../text/bpe/learn-bpe';
import { TokenCorpus } from '../../models/training/token-corpus';
import { createImportApi } from './api';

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
  const [tokeniser, learning] = await timed(() => learnBpe(sentences(), VOCABULARY));
  const [tokens, tokenising] = await timed(() =>
    new TokenCorpus().add(readDocuments(library, corpusId), tokeniser, 95),
  );
  const [rows, browsing] = await timed(() => api.browseCorpus(corpusId, pairs - 100, 200));

  expect([tokens.pairs, rows.length]).toEqual([pairs, 100]);
  expect(rows.at(-1)).toMatchObject({ number: pairs, target: expect.stringMatching(` ${pairs % 1000}\\.$`) });
  for (const pair of [0, 4_095, 4_096, pairs - 1]) {
    const [{ target }] = await api.browseCorpus(corpusId, pair, 1);
    expect(tokeniser.decode([...tokens.passage(pair, 0).target])).toBe(target);
  }
  const megabytes = (files[0].blob.size + files[1].blob.size) / 1e6;
  const peak = process.resourceUsage().maxRSS * 1024e-6;
  const figures = { pairs, megabytes, importing, learning, tokenising, browsing, peak };
  console.log(JSON.stringify(figures));
  return figures;
}

it('two million pairs import, tokenise and can be browsed, in linear time and under 1 GB', async () => {
  const [quarter, whole] = [await measure(PAIRS / 4), await measure(PAIRS)];
  // Linear growth gives 4, and quadratic 16.
  for (const stage of ['importing', 'learning', 'tokenising'])
    expect(whole[stage] / quarter[stage], stage).toBeLessThan(6);
  expect(whole.peak).toBeLessThan(1000);
});
