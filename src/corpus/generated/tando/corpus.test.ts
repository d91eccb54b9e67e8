import { describe, expect, it } from 'vitest';
import { generateCorpus } from '../generate';
import { passageOf } from '../generator';
import { inflect } from './sentences';

const corpus = generateCorpus('tando', {});
const text = corpus.documents.map((d) => d.pairs.map((pair) => pair.source).join('|')).join('\n');
const anyOf = (words) => new RegExp(`(?<!\\p{L})(${words})(?!\\p{L})`, 'iu');
const described = (ending) =>
  `(estoy|estamos|está|soy|somos) (muy )?\\p{L}+(${ending})\\.$|(él|ella) es \\p{L}+(${ending})\\.$`;
/** Written apart from the grammar: what in a Spanish sentence shows each class. */
const MARKS = {
  masculine: anyOf(`él|rey|príncipe|chico|hombre|padre|tío|abuelo|hijo|señor|${described('o|os|or|ores')}`),
  feminine: anyOf(`ella|reina|princesa|chica|mujer|madre|tía|abuela|hija|señora|${described('a|as')}`),
  informal: anyOf('tú|tu|ti|has|quieres'),
  formal: anyOf('usted|su'),
};
const marksOf = (sentence) => Object.keys(MARKS).filter((name) => MARKS[name].test(sentence));
const tally = (items, tag) =>
  items.reduce((counts, { tags }) => ({ ...counts, [tags[tag]]: (counts[tags[tag]] ?? 0) + 1 }), {});

describe.each(['gdr-src-tgt', 'coh-tgt-gender', 'coh-tgt-register'])('%s', (name) => {
  const { items } = corpus.sets.find((set) => set.name === name);

  it('is balanced, with the distances of the paper', () => {
    expect(Object.values(tally(items, 'class'))).toEqual([150, 150]);
    expect(tally(items, 'domain')).toEqual({ literature: 100, talks: 100, parliament: 100 });
    Object.values(tally(items, 'distance')).forEach((count, index) =>
      expect(Math.abs(count / 3 - [63, 20, 10, 5, 2][index])).toBeLessThan(1),
    );
    expect(Math.max(...items.map((item) => item.sourceContext.length))).toBe(5);
  });

  it('has mirrored pairs that differ in the cue alone', () => {
    for (let i = 0; i < items.length; i += 2) {
      const [first, second] = items.slice(i, i + 2);
      const differing = (side) => first[side].flatMap((line, at) => (line === second[side][at] ? [] : [at]));
      const cue = first.sourceContext.length - Number(first.tags.distance);
      expect([second.source, second.candidates]).toEqual([first.source, first.candidates]);
      expect([first.answer, second.answer]).toEqual([0, 1]);
      expect(differing('targetContext')).toEqual([cue]);
      expect(differing('sourceContext')).toEqual(name === 'gdr-src-tgt' ? [cue] : []);
    }
  });

  it('agrees with its cue, and has no other cue in between', () => {
    for (const { targetContext, candidates, classes, tags } of items) {
      const [cue, ...between] = targetContext.slice(-tags.distance);
      expect(marksOf(cue)).toEqual([tags.class]);
      expect(between.flatMap(marksOf)).toEqual([]);
      expect(candidates.map(marksOf)).toEqual(classes.map((name) => [name]));
    }
  });

  it('has no passage that a document has', () => {
    expect(items.filter((item) => text.includes(passageOf(item).join('|')))).toEqual([]);
  });
});

it('inflects Spanish', () => {
  const forms = (word) =>
    [false, true].flatMap((plural) => [false, true].map((f) => inflect(word, f, plural)));
  expect(forms('cansado')).toEqual(['cansado', 'cansada', 'cansados', 'cansadas']);
  expect(forms('profesor')).toEqual(['profesor', 'profesora', 'profesores', 'profesoras']);
});

it('skews only the genders of the training split', () => {
  const skewed = generateCorpus('tando', { masculineSkew: 0.6, documents: 1500 });
  const marks = skewed.documents.flatMap((d) => d.pairs.flatMap((pair) => marksOf(pair.target)));
  const count = (name) => marks.filter((mark) => mark === name).length;
  expect(count('masculine') / (count('masculine') + count('feminine'))).toBeCloseTo(0.8, 1);
  expect(count('formal') / (count('formal') + count('informal'))).toBeCloseTo(0.5, 1);
  expect(skewed.sets).toEqual(corpus.sets);
});
