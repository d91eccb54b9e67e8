import { createServer } from 'node:http';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { tempLibrary } from '../../../testing/temp';
import { collect, range } from '../../base/collections';
import { InputError } from '../../base/errors';
import { toBlocks, withLink } from '../../corpus/align/links';
import { PAPER_FILTERS } from '../../corpus/clean';
import { FORM_LISTS } from '../../corpus/mining/form-lists';
import { overlapWarning } from '../../corpus/overlap';
import { unpackFiles } from '../../formats/archives';
import { fileFromBlob } from '../../formats/input-file';
import { readContrastiveSet } from '../../formats/read-contrastive';
import { readDocuments, saveCorpus, saveSet } from '../stored/data';
import { createCorpusToolsApi } from './api';

const library = tempLibrary();
const tools = createCorpusToolsApi(library);
const card = { languages: { source: 'en', target: 'fr' }, synthetic: false, history: ['Imported.'] };
const store = (name, documents, more) => saveCorpus(library, { ...card, name, ...more }, documents);
const read = ({ id }) => collect(readDocuments(library, id));
const numbered = (name, count, size) =>
  range(count).map((d) => ({
    id: `d${d}`,
    pairs: range(size).map((s) => ({ source: `${name} ${d} s ${s}`, target: `${name} ${d} t ${s}` })),
  }));

it('keeps two sentences neighbours only if they were neighbours, after any steps', async () => {
  const small = fc.integer({ min: 1, max: 5 });
  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
  const target = fc.constantFrom(
    'fine text',
    'fine text',
    'fine text',
    '',
    '?!',
    'Chapter 2',
    'far too long '.repeat(9),
  );
  const edits = fc.array(fc.tuple(fc.nat(11), fc.nat(11), fc.integer({ min: 1, max: 2 })), { maxLength: 2 });
  const originals = fc.array(fc.tuple(fc.array(target, { minLength: 1, maxLength: 12 }), edits), {
    minLength: 3,
    maxLength: 6,
  });
  const step = fc.oneof(
    fc.record({
      cleaning: fc.record({
        dropEmpty: fc.boolean(),
        dropPunctuation: fc.boolean(),
        splitChapters: fc.boolean(),
        maxRatio: maybe(small),
        minBlock: maybe(small),
        maxBlock: maybe(small),
      }),
    }),
    fc.record({ seed: fc.nat() }),
    fc.constant('merge'),
  );
  const places = (text) => [...text.matchAll(/d(\d+)s(\d+)/g)].map((found) => found.slice(1).map(Number));

  await fc.assert(
    fc.asyncProperty(originals, fc.array(step, { minLength: 1, maxLength: 4 }), async (texts, steps) => {
      const aligned = texts.map(([targets, mends], d) => {
        const span = (start, size = 1) => ({
          start: start % targets.length,
          end: Math.min(targets.length, (start % targets.length) + size),
        });
        const straight = targets.map((_, s) => ({ source: span(s), target: span(s), score: 1 }));
        return {
          source: { name: `d${d}`, sentences: targets.map((_, s) => `text d${d}s${s}`) },
          target: { name: `d${d}`, sentences: targets },
          links: mends.reduce(
            (links, [from, to, size]) => withLink(links, span(from, size), span(to)),
            straight,
          ),
        };
      });
      const first = await store('original', aligned.flatMap(toBlocks));
      let corpus = first;
      for (const step of steps) {
        const next =
          step === 'merge'
            ? tools.mergeCorpora([corpus.id, first.id], 'next')
            : step.cleaning
              ? tools.cleanCorpus(corpus.id, step.cleaning, 'next')
              : tools.splitCorpus(corpus.id, step, 'next');
        corpus = await next.catch((error) => (expect(error).toBeInstanceOf(InputError), corpus));
      }
      const documents = await read(corpus);
      expect(new Set(documents.map(({ id }) => id)).size).toBe(documents.length);
      for (const { pairs } of documents) {
        const run = pairs.flatMap(({ source }) => places(source));
        expect(run).toEqual(run.map((_, at) => [run[0][0], run[0][1] + at]));
      }
    }),
    { numRuns: 30 },
  );
});

it('records each step in the card of a new corpus, and leaves the old one alone', async () => {
  const documents = [...numbered('news', 20, 5), { id: 'bad', pairs: [{ source: 'x', target: '' }] }];
  const news = await store('News', documents);
  expect((await tools.previewCleaning(news.id, PAPER_FILTERS)).after).toEqual({ documents: 20, pairs: 100 });
  const split = await tools.splitCorpus(
    (await tools.cleanCorpus(news.id, PAPER_FILTERS, 'Clean')).id,
    { seed: 3 },
    'Split',
  );
  expect((await library.get('corpora', split.id)).history).toEqual([
    'Imported.',
    'Cleaned: kept 100 of 101 pairs; dropped 1 with an empty side.',
    'Split by document, with seed 3.',
  ]);
  expect(await read(news)).toEqual(documents);

  const merged = await tools.mergeCorpora(
    [split.id, (await store('Talks', numbered('talk', 2, 7))).id],
    'Both',
  );
  const { statistics } = await tools.surveyCorpus(merged.id);
  expect(statistics.domains[1]).toEqual({
    domain: 'Talks',
    sizes: { train: { pairs: 14, blocks: 2, min: 7, max: 7 } },
  });
  expect(statistics.total).toMatchObject({ train: { pairs: 104, min: 5, max: 7 }, test: { pairs: 5 } });
  expect(statistics.lengths.source[4]).toBe(114);

  const count = (await library.list('corpora')).length;
  await expect(tools.cleanCorpus(news.id, { minBlock: 99 }, 'None')).rejects.toThrow(/Nothing would be left/);
  await expect(
    tools.splitCorpus(news.id, { seed: 1 }, 'Cancelled', undefined, AbortSignal.abort()),
  ).rejects.toThrow(/abort/);
  expect(await library.list('corpora')).toHaveLength(count);
  const german = await store('German', documents, { languages: { source: 'en', target: 'de' } });
  await expect(tools.mergeCorpora([news.id, german.id], 'Mixed')).rejects.toThrow(/en-fr, en-de/);
});

it('warns of test items that occur in training, whatever their spacing and case', async () => {
  const corpus = await store('Seen', numbered('seen', 3, 3));
  const item = (source, target) => ({
    sourceContext: ['Seen 1 s 0.'],
    targetContext: [],
    source,
    candidates: ['no', target],
    answer: 1,
    tags: {},
  });
  const items = [
    item('Seen 1 s 1!', 'SEEN 1 t 1'),
    item('seen 2 s 2', 'seen 2 t 2'),
    item('seen 0 s 1', 'other'),
    item('new', 'new'),
  ];
  await saveSet(library, card, { name: 'leaky', family: 'segue', items });
  const [{ name, overlap }] = (await tools.surveyCorpus(corpus.id)).overlaps;
  expect(overlapWarning(name, overlap)).toMatch(
    '2 of the 4 sentences of “leaky” also occur in training, 1 of them after',
  );
  expect(overlapWarning(name, { ...overlap, total: 1000 })).toBeUndefined();
});

describe('a mined set', async () => {
  const lines = [
    ['Are you there?', 'Tu es là ?'],
    ['Yes.', 'Oui.'],
    ['You like your job.', 'Tu aimes ton travail.'],
  ];
  const formal = [
    ['And you?', 'Et vous ?'],
    ['Do you sing?', 'Chantez-vous ?'],
  ];
  const corpus = await store(
    'Chat',
    [lines, formal].map((pairs, id) => ({
      id: String(id),
      pairs: pairs.map(([source, target]) => ({ source, target })),
    })),
  );
  const { table, phenomenon } = FORM_LISTS.find(({ name }) => name === 'French tu, vous');
  const draft = await tools.mineSet({
    corpusId: corpus.id,
    subject: 'tu, vous',
    table,
    phenomenon,
    sourceWords: '',
    needsCue: true,
    limit: 10,
    seed: 1,
  });
  const reimport = async (format, name) =>
    (
      await readContrastiveSet(
        await unpackFiles([fileFromBlob(name, await tools.exportDraftSet(draft, format))]),
      )
    ).items;

  it('has flipped candidates and the distance of the cue', () => {
    expect(draft.items.map(({ candidates, answer, tags }) => [candidates, answer, tags.distance])).toEqual([
      [['Tu aimes ton travail.', 'Vous aimez votre travail.'], 0, '2'],
      [['Chantes-tu ?', 'Chantez-vous ?'], 1, '1'],
    ]);
  });

  it('comes back from JSONL unchanged, and from ContraPro with the right candidate first', async () => {
    // As text, since a set's fingerprint also depends on the order of its keys.
    expect(JSON.stringify(await reimport('jsonl', 'set.jsonl'))).toBe(JSON.stringify(draft.items));
    expect(await reimport('contrapro', 'set.zip')).toMatchObject(
      draft.items.map(({ sourceContext, targetContext, source, candidates, answer, tags }) => ({
        sourceContext,
        targetContext,
        source,
        candidates: [candidates[answer], candidates[1 - answer]],
        tags: { class: tags.class, distance: tags.distance },
      })),
    );
  });

  it('is refused while an item is unfair', async () => {
    const items = [draft.items[0], { ...draft.items[1], candidates: ['a', 'a'] }];
    await expect(tools.saveDraftSet({ ...draft, items }, 1)).rejects.toThrow(
      'Item 2: The candidates are the same.',
    );
  });
});

it('stores nothing from a server that lacks a file, changes it or is gone', async () => {
  let status = 404;
  const server = createServer((_, response) => response.writeHead(status).end('{}'));
  onTestFinished(() => void server.close());
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const request = {
    id: 'discevalmt',
    languages: card.languages,
    origin: `http://127.0.0.1:${server.address().port}`,
  };
  const before = await library.list('sets');
  await expect(tools.downloadData(request)).rejects.toThrow(/\.json: the server answered 404/);
  status = 200;
  await expect(tools.downloadData(request)).rejects.toThrow(/SHA-256 differs/);
  server.on('connection', (socket) => socket.destroy()).closeAllConnections();
  await expect(tools.downloadData(request)).rejects.toThrow(/could not be downloaded/);
  expect(await library.list('sets')).toEqual(before);
});
