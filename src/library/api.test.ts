import { expect, test, vi } from 'vitest';
import { tempLibrary } from '../../testing/temp';
import { collect } from '../base/collections';
import { readDocuments, saveCorpus } from './stored/data';
import { createLibraryApi } from './api';

const documents = [{ id: 'd', pairs: [{ source: 'Hello.', target: 'Hallo.' }] }];

async function setUp() {
  const library = tempLibrary();
  const corpus = await saveCorpus(library, { name: 'greetings', synthetic: true, history: [] }, documents);
  return { library, corpus, api: createLibraryApi(library) };
}

test('renames a record and keeps its content', async () => {
  const { library, corpus, api } = await setUp();
  await api.renameRecord('corpora', corpus.id, '  Grüße ');
  await expect(api.renameRecord('corpora', corpus.id, ' ')).rejects.toThrow(/A name needs/);
  expect((await api.listLibrary()).corpora).toEqual([{ ...corpus, name: 'Grüße' }]);
  expect(await collect(readDocuments(library, corpus.id))).toEqual(documents);
});

test('a rename neither undoes a write nor brings back a record that it has just missed', async () => {
  const { library, corpus, api } = await setUp();
  const write = library.storage.write.bind(library.storage);
  const beforeNextWrite = (work: () => Promise<void>) =>
    vi.spyOn(library.storage, 'write').mockImplementationOnce((...args) => work().then(() => write(...args)));

  beforeNextWrite(() => write('corpora', corpus.id, () => ({ ...corpus, history: ['Later.'] })));
  await api.renameRecord('corpora', corpus.id, 'Grüße');
  expect(await library.get('corpora', corpus.id)).toMatchObject({ name: 'Grüße', history: ['Later.'] });

  beforeNextWrite(() => library.storage.remove('corpora', corpus.id));
  await expect(api.renameRecord('corpora', corpus.id, 'Gone')).rejects.toThrow('may have been deleted');
  expect(await api.storageUse()).toEqual([]);
});

test('refuses to delete what something else uses, and names the user', async () => {
  const { library, corpus, api } = await setUp();
  const evaluation = { id: 'e', name: 'week 3', createdAt: 0, corpusId: corpus.id, setIds: [], systems: [] };
  await library.save('evaluations', evaluation);
  await expect(api.deleteRecord('corpora', corpus.id)).rejects.toThrow('used by the evaluation “week 3”');
  await api.deleteRecord('evaluations', 'e');
  await api.deleteRecord('corpora', corpus.id);
  expect(await api.storageUse()).toEqual([]);
});

test('a damaged record hides nothing else, and can be deleted', async () => {
  const { library, corpus, api } = await setUp();
  await library.storage.write('corpora', 'bad', () => ({}), { documents: [new Uint8Array(5_000)] });
  expect((await api.listLibrary()).corpora).toEqual([corpus]);
  expect((await api.storageUse())[0]).toEqual({ collection: 'corpora', id: 'bad', name: null, bytes: 5_002 });
  await api.deleteRecord('corpora', 'bad');
  expect((await api.storageUse()).map(({ name }) => name)).toEqual(['greetings']);
});
