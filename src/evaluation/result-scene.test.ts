import { expect, test } from 'vitest';
import { resultScene } from './result-scene';

test.each([
  ['running-text', true, []],
  ['running-text', false, ['Hier ist der Kaffee.']],
  ['target', true, ['Hier ist der Kaffee.']],
])(
  'a scene of a %s model has the reference as context only if the result did; in a corpus: %s',
  (kind, inCorpus, given) => {
    const condition = { context: 'true', size: 1, targetContext: 'reference', beam: 1, asDocument: true };
    const system = { model: { id: 'm', scheme: { kind, size: 1 } }, origin: { kind: 'model', condition } };
    const context = { source: ['Here is the coffee.'], target: ['Hier ist der Kaffee.'] };
    const { targetContext } = resultScene([system], { source: 'It is hot.', context, inCorpus });
    expect(targetContext.map(({ target }) => target)).toEqual(given);
  },
);
