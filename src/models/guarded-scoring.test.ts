import { expect, test } from 'vitest';
import { expectClose, onDevices, WASM, WEBGPU } from '../../testing/devices';
import { MINUTE } from '../../testing/models';
import { range, sum } from '../base/collections';
import { SIZES } from '../library/settings';
import { scoreGuarded } from './guarded-scoring';
import { Network } from './network';
import { scoreTokens } from './scoring';

/** Few enough that all are among the guard's choices. */
const VOCABULARY = 16;
const [START, END, STOP] = [0, 1, 2];
const decidedAlone = (token) => token === END || token === STOP;

onDevices([WASM, WEBGPU], () => {
  test('context shares out the probability of the words that are possible alone, and leaves marks as they are', async () => {
    const network = new Network({ ...SIZES.tiny, ...MINUTE, vocabulary: VOCABULARY }).randomise(1);
    const candidates = range(VOCABULARY).map((token) => [STOP, token]);
    const alone = { source: [5, 6, END], prefix: [START], candidates };
    const inContext = { source: [9, 8, STOP, 5, 6, END], prefix: [START, 11, 12, STOP], candidates };
    const [within, without] = (await scoreTokens(network, [inContext, alone])).map((runs) =>
      runs.map(([, own]) => Math.exp(own)),
    );
    const possible = range(VOCABULARY).filter((token) => without[token] >= 0.01 && !decidedAlone(token));
    expect(possible.length).toBeGreaterThan(2);
    const expected = range(VOCABULARY).map((token) => {
      const among = decidedAlone(token) ? [token] : [...new Set([token, ...possible])];
      return Math.log(
        (within[token] * sum(among.map((one) => without[one]))) / sum(among.map((one) => within[one])),
      );
    });

    const items = [
      { inContext: alone, alone },
      { inContext, alone },
    ];
    const [lone, guarded] = await scoreGuarded(network, items, decidedAlone);
    expectClose(
      guarded.map(([, own]) => own),
      expected,
      1e-4,
    );
    expectClose(
      lone.map(([, own]) => own),
      without.map(Math.log),
      1e-4,
    );
    expectClose(
      guarded.map(([mark]) => mark),
      lone.map(([mark]) => mark),
      1e-6,
    );
    network.dispose();
  });
});
