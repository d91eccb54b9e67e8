import { expect, test } from 'vitest';
import { onDevices, WASM } from '../../testing/devices';
import { MINUTE } from '../../testing/models';
import { SIZES } from '../library/settings';
import { guarded } from './guard';
import { Network } from './network';
import { search } from './search';

const [END, STOP, ES, ER, SIE, DAS] = [0, 1, 2, 3, 4, 5];
const choices = (...pairs) => ({
  tokens: pairs.map(([token]) => token),
  logProbabilities: pairs.map(([, probability]) => Math.log(probability)),
});
const kindOf = (token) => (token <= STOP ? 'mark' : token === DAS ? 'word' : 'pronoun');
const order = (inContext, alone) => [...guarded(inContext, alone, kindOf).tokens];
const ALONE = choices([ES, 0.6], [ER, 0.2], [SIE, 0.01], [END, 0.001]);

test('context chooses among the plausible words, however much it would rather end', () => {
  expect(order(choices([END, 0.99], [ER, 0.004], [ES, 0.001], [SIE, 0.0001]), ALONE)).toEqual([
    ER,
    ES,
    SIE,
    END,
  ]);
});

test('it cannot raise a word that is implausible alone, nor one that it does not like itself', () => {
  expect(order(choices([SIE, 0.9], [ES, 0.06], [ER, 0.02], [END, 0.01]), ALONE)[0]).toBe(ES);
  expect(order(choices([END, 0.9], [DAS, 0.06], [STOP, 0.02], [SIE, 0.01]), ALONE)[0]).toBe(ES);
});

test('a slight preference changes nothing', () => {
  const close = choices([ES, 0.4], [ER, 0.38]);
  expect(guarded(choices([ER, 0.42], [ES, 0.38]), close, kindOf)).toEqual(close);
});

test('it takes more to put another word in place of a pronoun than another pronoun', () => {
  const winner = (rival) => order(choices([rival, 0.6], [ES, 0.3]), choices([ES, 0.6], [rival, 0.3]))[0];
  expect([winner(ER), winner(DAS)]).toEqual([ER, ES]);
});

test('the lone run decides punctuation and the end', () => {
  const alone = choices([STOP, 0.4], [ES, 0.3], [ER, 0.2]);
  expect(order(choices([ER, 0.9], [ES, 0.05], [STOP, 0.01]), alone)).toEqual([STOP, ER, ES]);
});

onDevices([WASM], () => {
  const item = { source: [7, 8, 9, END], prefix: [6], maxLength: 9, banned: [6] };
  const inContext = { ...item, source: [20, 21, ...item.source], prefix: [6, 30, 31], alone: item.source };

  test.each([1, 4])(
    'with a beam of %i, a guard that decides every token gives the lone translation',
    async (beam) => {
      const network = new Network({ ...SIZES.tiny, ...MINUTE }).randomise(1);
      const [plain, forced] = await search(network, [item, { ...inContext, alone: undefined }], {
        beam,
        end: END,
      });
      expect(forced).not.toEqual(plain);
      const mixed = await search(network, [inContext, item], { beam, end: END, kindOf: () => 'mark' });
      expect(mixed).toEqual([plain, plain]);
    },
  );

  test('a guarded search does not depend on its batch, and its context has an effect', async () => {
    const network = new Network({ ...SIZES.tiny, ...MINUTE }).randomise(1);
    const options = { beam: 3, end: END };
    const [plain, together] = await search(network, [item, inContext], options);
    expect(await search(network, [inContext], options)).toEqual([together]);
    expect(together).not.toEqual(plain);
  });
});
