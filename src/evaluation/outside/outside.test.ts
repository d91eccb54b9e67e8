import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { tempLibrary } from '../../../testing/temp';
import { jsonBlob } from '../../library/library';
import { createReportApi } from '../api';

const file = (name, lines, system = name) => ({ name, system, blob: new Blob([lines.join('\n')]) });
const LINES = ['the boat left early today', 'we stayed at home', 'it rained all day long'];
const references = {
  kind: 'reference-files',
  files: [file('ref.txt', LINES), file('docids.txt', ['a', 'a', 'b'])],
};
const item = {
  sourceContext: ['A lamp.'],
  targetContext: ['Eine Lampe.'],
  source: 'It fell.',
  candidates: ['Sie fiel.', 'Er fiel.'],
  answer: 0,
};
const set = {
  kind: 'set-files',
  files: [
    file(
      'lamps.jsonl',
      [item, item].map((one) => JSON.stringify(one)),
    ),
  ],
};

it('stores nothing when a file does not fit, and names both files and counts', async () => {
  const library = tempLibrary();
  const api = createReportApi(library);
  const request = { data: references, outputs: [file('good.txt', LINES), file('short.txt', LINES.slice(1))] };
  const preview = await api.previewOutside(request);
  expect(preview.data.size).toBe('3 sentences in 2 documents');
  expect(preview.outputs.map(({ error }) => error)).toEqual([
    undefined,
    expect.stringMatching(/short\.txt has 2 lines, but ref.* has 3/),
  ]);
  await expect(api.evaluateOutside(request)).rejects.toThrow('short.txt');
  expect([await library.list('corpora'), await library.list('evaluations')]).toEqual([[], []]);
});

it('takes blank lines between documents, and stores the same references once', async () => {
  const library = tempLibrary();
  const api = createReportApi(library);
  await api.evaluateOutside({ data: references, outputs: [file('a.txt', LINES)] });
  const { id } = await api.evaluateOutside({
    data: references,
    outputs: [file('b.txt', LINES.toSpliced(2, 0, ''))],
  });
  expect((await api.buildReport(id)).systems[0].corpus.quality.chrf.value).toBe(100);
  expect(await library.list('corpora')).toHaveLength(1);
  await expect(
    api.evaluateOutside({ data: references, outputs: [file('c.txt', LINES.toSpliced(1, 0, ''))] }),
  ).rejects.toThrow('4 lines');
});

it("joins one system's files, guesses which way scores run, and adds systems later", async () => {
  const api = createReportApi(tempLibrary());
  const outputs = [
    file('logprobs', [-1, -2, -1, -2], 'mine'),
    file('with', ['Eine Lampe. <sep> Sie fiel.', 'Sie fiel.'], 'mine'),
    { ...file('without', ['Er fiel.', 'Sie fiel.'], 'mine'), role: 'no-context' },
  ];
  const { id, setIds } = await api.evaluateOutside({ data: set, outputs });
  await api.evaluateOutside({
    data: { kind: 'set', id: setIds[0] },
    evaluationId: id,
    outputs: [file('costs', [1, 2, 2, 1])],
  });
  const [mine, costs] = (await api.buildReport(id)).systems.map(({ sets }) => sets[setIds[0]]);
  expect([mine.contrastive.hits, mine.generative.hits, mine.changed.hits, costs.contrastive.hits]).toEqual([
    2, 2, 1, 1,
  ]);
});

it('exports the lines to translate and score', async () => {
  const zip = await createReportApi(tempLibrary()).exportLines(set, {});
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  expect(strFromU8(files['score.target.txt'])).toBe(
    'Eine Lampe. <sep> Sie fiel.\nEine Lampe. <sep> Er fiel.\n'.repeat(2),
  );
});

it('tells sources, references, systems and ids apart, and takes domains from a WMT .docs file', async () => {
  const api = createReportApi(tempLibrary());
  const names = ['news.en-de.de', 'news.en-de.en', 'news.en-de.hyp.Mine.de', 'news.en-de.fr', 'LICENSE'];
  const files = [
    ...names.map((name) => file(name, LINES)),
    file('news.docs', ['web\ta1', 'web\ta1', 'talk\tb2']),
  ];
  const request = { data: { kind: 'reference-files', files }, outputs: [] };
  const { roles, data } = await api.previewOutside(request);
  expect(roles.map(({ role }) => role)).toEqual(['reference', 'source', 'system', 'ignore', 'documents']);
  expect(data).toMatchObject({ size: '3 sentences in 2 documents', carried: ['Mine'] });
  const { systems } = await api.buildReport((await api.evaluateOutside(request)).id);
  expect(systems[0].corpus.domains.map(({ label }) => label)).toEqual(['web', 'talk']);
});

it('scores rows whose direction alternates as they were written, and each direction apart', async () => {
  const api = createReportApi(tempLibrary());
  const rows = ['source_language,source,reference', 'en,Good day,Guten Tag', 'de,Bis bald,See you soon'];
  const { id } = await api.evaluateOutside({
    data: { kind: 'reference-files', files: [file('chat', rows)] },
    outputs: [file('mine', ['Guten Tag', 'See you soon'])],
  });
  const [{ corpus }] = (await api.buildReport(id)).systems;
  expect(corpus.domains.map(({ label, quality }) => [label, quality.chrf.value])).toEqual([
    ['en-de', 100],
    ['de-en', 100],
  ]);
});

it('lets a system gain what it lacks, and never replaces what it has', async () => {
  const api = createReportApi(tempLibrary());
  const { id, corpusId } = await api.evaluateOutside({ data: references, outputs: [file('mine', LINES)] });
  const add = (output) =>
    api.evaluateOutside({ data: { kind: 'corpus', id: corpusId }, evaluationId: id, outputs: [output] });
  const other = file('other', LINES.with(0, 'no'), 'mine');
  await expect(add(other)).rejects.toThrow('“mine” already has translations');
  await add({ ...other, role: 'no-context' });
  const [{ corpus }] = (await api.buildReport(id)).systems;
  expect([corpus.quality.chrf.value, corpus.changed.hits]).toEqual([100, 1]);
});

it('matches a later system with the ids of stored references', async () => {
  const api = createReportApi(tempLibrary());
  const table = (column, order) => [`id\t${column}`, ...order.map((at) => `${'zax'[at]}7\t${LINES[at]}`)];
  const { id, corpusId } = await api.evaluateOutside({
    data: { kind: 'reference-files', files: [file('ref.tsv', table('reference', [0, 1, 2]))] },
    outputs: [file('first', LINES)],
  });
  const outputs = [file('later.tsv', table('hypothesis', [2, 0, 1]))];
  await api.evaluateOutside({ data: { kind: 'corpus', id: corpusId }, evaluationId: id, outputs });
  expect((await api.buildReport(id)).systems[1].corpus.quality.chrf.value).toBe(100);
});

it('reads probabilities as such, and reverses scores when asked', async () => {
  const api = createReportApi(tempLibrary());
  const { id, setIds, systems } = await api.evaluateOutside({
    data: set,
    outputs: [file('p', [0.9, 0.1, 0.6, 0.4])],
  });
  const hits = async () => (await api.buildReport(id)).systems[0].sets[setIds[0]].contrastive.hits;
  expect(await hits()).toBe(2);
  await api.reverseScores(id, systems[0].id);
  expect(await hits()).toBe(0);
});

it('lets a score of -inf lose, also where version 0.1.0 stored it as null', async () => {
  const library = tempLibrary();
  const api = createReportApi(library);
  const record = await api.evaluateOutside({ data: set, outputs: [file('p', [-3, '-inf', -3, '-inf'])] });
  const [[setId], [system]] = [record.setIds, record.systems];
  const hits = async () => (await api.buildReport(record.id)).systems[0].sets[setId].contrastive.hits;
  expect(await hits()).toBe(2);
  const scores = Array(2).fill([-3, null]);
  await library.save('evaluations', record, { [system.id]: jsonBlob({ sets: { [setId]: { scores } } }) });
  expect(await hits()).toBe(2);
  await api.reverseScores(record.id, system.id);
  expect(await hits()).toBe(0);
});
