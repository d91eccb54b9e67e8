import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXAMPLE_NOUNS, anaphoraExample } from '../../corpus/generated/anaphora/example';
import { generateCorpus } from '../../corpus/generated/generate';
import { READY_MADE_CARDS } from './cards';
import { beyondKnowledge, knownTextOf } from './knowledge';
import knownText from './known-text.json';

const sourcesOf = (documents) => documents.flatMap(({ pairs }) => pairs.map(({ source }) => source));

test.each([
  ['anaphora-ctx', 'My cat is sick.', 'does not know “My”, “is” and “sick”'],
  ['anaphora-baseline', 'Я купил эту лампу вчера', 'does not know “Я”, “купил”, “эту” and 2 more'],
  ['anaphora-ctx', 'it was expensive.', 'has seen no sentence begin with “it”'],
  ['anaphora-ctx', 'Tom was a lamp.', 'has never seen “was a”'],
  ['anaphora-ctx', 'I bought a', 'has seen no sentence end with “a”'],
  ['anaphora-ctx', 'constructor __proto__', 'does not know “constructor”, “_” and “proto”'],
  ['everyday-en-fr', 'The tribunal was late.', 'does not know “tribunal”'],
  ['everyday-en-fr', 'I know that you know that '.repeat(5), 'knows only short sentences'],
  ['anaphora-ctx', 'I bought a lamp', undefined],
  ['anaphora-ctx', '', undefined],
  ['everyday-en-fr', 'I don’t think my cat is sick.', undefined],
  ['another', 'My cat is sick.', undefined],
])('%s on %j: %s', (model, sentence, reason) => expect(beyondKnowledge(model, sentence)).toBe(reason));

test('every example, and all that the generator writes with another seed, is known', () => {
  const { documents } = generateCorpus('anaphora', { documents: 500, seed: 7 });
  const generated = [
    ...sourcesOf(documents),
    ...EXAMPLE_NOUNS.flatMap((noun) => anaphoraExample(noun).sourceContext),
  ];
  expect(generated.filter((sentence) => beyondKnowledge('anaphora-ctx', sentence))).toEqual([]);
  for (const { id, example } of READY_MADE_CARDS)
    expect(example.filter((sentence) => beyondKnowledge(id, sentence))).toEqual([]);
});

test('what the anaphora models are said to know is what their recipe trains on', () => {
  const { data } = JSON.parse(readFileSync('models/anaphora-en-de/recipe.json', 'utf8'));
  const training = generateCorpus(data.generator, data.options).documents.filter(
    ({ split }) => split === 'train',
  );
  const known = knownTextOf(sourcesOf(training), true);
  expect(knownText['anaphora-en-de']).toEqual(known);
  expect(READY_MADE_CARDS[0].knows).toContain(`${known.words.match(/\p{L}+/gu)!.length} words`);
});
