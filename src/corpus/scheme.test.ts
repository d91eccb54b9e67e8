import { expect, test } from 'vitest';
import { buildWindow, lastSegment, MAX_WINDOW_TOKENS, trainingContextSizes } from './scheme';

const [END, SEP] = [3, 4];
const special = { pad: 0, mask: 1, start: 2, end: END, separator: SEP };
const passage = {
  sourceContext: [[10], [11, 12]],
  targetContext: [[20, 21], [22]],
  source: [13],
  target: [23],
};

test.each([
  ['sentence', [13, END], []],
  ['multi-segment', [10, SEP, 11, 12, SEP, 13, END], [20, 21, SEP, 22, SEP]],
  ['source', [10, 11, 12, SEP, 13, END], []],
  ['target', [20, 21, 22, SEP, 13, END], []],
  ['running-text', [10, 11, 12, 13, END], [20, 21, 22]],
])('the %s scheme lays out its window', (kind, source, prefix) => {
  const window = buildWindow({ kind, size: 2 }, passage, special);
  expect(window).toMatchObject({ source, prefix });
  expect(window.source.slice(window.sourceStart)).toEqual([13, END]);
});

test.each(['multi-segment', 'source', 'target'])("%s has no separator at a document's start", (kind) => {
  const window = buildWindow(
    { kind, size: 2 },
    { ...passage, sourceContext: [], targetContext: [] },
    special,
  );
  expect(window).toMatchObject({ source: [13, END], sourceStart: 0, prefix: [], contextSize: 0 });
});

test('a long window loses its oldest context on both sides, whichever side is too long', () => {
  const long = new Array(MAX_WINDOW_TOKENS - 3).fill(9);
  const scheme = { kind: 'multi-segment', size: 2 };
  for (const change of [{ sourceContext: [long, [11, 12]] }, { targetContext: [long, [22]] }]) {
    const window = buildWindow(scheme, { ...passage, ...change }, special);
    expect(window).toMatchObject({ source: [11, 12, SEP, 13, END], prefix: [22, SEP], contextSize: 1 });
  }
});

test("running text opens with the task prefix, and is limited only by the model's own length", () => {
  const long = { ...passage, sourceContext: [new Array(300).fill(9), [11, 12]] };
  const within = (maxTokens) =>
    buildWindow({ kind: 'running-text', size: 2 }, long, { ...special, lead: [7, 8], maxTokens });
  expect(within(306)).toMatchObject({
    contextSize: 2,
    contextStart: 2,
    sourceStart: 304,
    prefixStarts: [0, 2],
  });
  expect(within(305)).toMatchObject({ source: [7, 8, 11, 12, 13, END], prefix: [22] });
});

test('the current sentence is never cut', () => {
  const source = new Array(3 * MAX_WINDOW_TOKENS).fill(9);
  expect(buildWindow({ kind: 'source', size: 2 }, { ...passage, source }, special).source).toEqual([
    ...source,
    END,
  ]);
});

test.each([
  [{ kind: 'sentence' }, [[0], [0], [0], [0]]],
  [{ kind: 'multi-segment', size: 2 }, [[0], [0, 1], [0, 2], [0, 2]]],
  [{ kind: 'multi-segment', size: 1, duplicates: false }, [[0], [1], [1], [1]]],
  [{ kind: 'target', size: 2 }, [[0], [1], [2], [2]]],
])('%o trains a document of four sentences with these context sizes', (scheme, sizes) => {
  expect([0, 1, 2, 3].map((preceding) => trainingContextSizes(scheme, preceding))).toEqual(sizes);
});

test('only an output with the right number of separators has a last segment', () => {
  expect(lastSegment([20, SEP, 21, 22], 1, SEP)).toEqual([21, 22]);
  expect(lastSegment([21, 22], 0, SEP)).toEqual([21, 22]);
  expect(lastSegment([21, 22], 1, SEP)).toBeNull();
  expect(lastSegment([20, SEP, 21, SEP, 22], 1, SEP)).toBeNull();
});
