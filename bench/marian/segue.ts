import { openModel } from '../../src/cli/model-files';
import { nodeHost } from '../../src/cli/node-host';
import { closeDevice } from '../../src/engine/device';
import { openDevice } from '../../src/engine/open-device';
import { search } from '../../src/models/search';
import { Translator } from '../../src/systems/translator';
import { freezeAt } from '../../src/models/training/freezing';
import { FINE_TUNING } from '../../src/library/settings';
import { Trainer } from '../../src/models/training/trainer';

interface Row {
  engine: string;
  sentences: number;
  seconds: number;
}

/** Of the second of two runs. */
async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  await work();
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1_000;
}

export async function segueRows(
  suite: string,
  folder: string,
  batches: number[][][],
  built: URL,
): Promise<Row[]> {
  await openDevice(nodeHost(built), 'wasm', { threads: 1 });
  const { network, tokeniser } = await Translator.load(await openModel(folder));
  const { start, end } = tokeniser.special;
  const rows: Row[] = [];
  for (const batch of batches) {
    const sentences = batch.length;
    if (suite === 'translate') {
      const items = batch.map((source) => ({
        source,
        prefix: [start],
        maxLength: source.length,
        banned: [start],
      }));
      // A released model would end early, so the start token, which it never writes, stands in as the end.
      const seconds = await secondsOf(() => search(network, items, { beam: 1, end: start }));
      rows.push({ engine: 'Segue', sentences, seconds });
      continue;
    }
    const examples = batch.map((ids) => ({
      source: ids,
      target: [...ids.slice(1), end],
      sourceStart: 0,
      targetStart: 0,
    }));
    for (const level of ['none', 'most'] as const) {
      const settings = { ...FINE_TUNING, freeze: freezeAt(level, network.architecture) };
      const trainer = new Trainer(network, settings, tokeniser.special, 1);
      const seconds = await secondsOf(() => trainer.update(examples, 1, settings.learningRate));
      rows.push({ engine: `Segue, freezing ${level}`, sentences, seconds });
      trainer.dispose();
    }
  }
  closeDevice();
  return rows;
}
