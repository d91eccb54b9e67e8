import { sha256 } from '@noble/hashes/sha2.js';
import { describe, expect, it, vi } from 'vitest';
import { tempLibrary } from '../../../testing/temp';
import { collect, concatBytes } from '../../base/collections';
import { InputError } from '../../base/errors';
import { fileFromBytes } from '../../formats/input-file';
import { createStudy } from '../../studies/create-study';
import type { Library } from '../library';
import { builtInRecipe } from '../../studies/recipes';
import { COLLECTIONS, studyLock, type EvaluationRecord } from '../records';
import { SIZES } from '../settings';
import { readTestDocuments } from '../stored/data';
import { readOutputs, saveSystem } from '../stored/outputs';
import { importBundle } from './import';
import { openBundle } from './open';
import { allRecords, studyRecords, writeBundle } from './write';

const LABEL = { kind: 'study', name: 'Mine', details: { student: 'A' } };
const data = { generator: 'anaphora', options: { documents: 3, items: 3, devPairs: 2, testPairs: 2 } };
const bytesOf = (text: string) => new TextEncoder().encode(text);

/** A study whose first model has got to `step`, and is finished at 100. */
async function libraryWithStudy(step = 100) {
  const library = tempLibrary();
  const study = await createStudy(library, { recipe: { ...builtInRecipe('quickstart'), data } }, Infinity);
  const stopped = step === 100 ? ('steps' as const) : undefined;
  const model = {
    ...{ id: study.runs[0].modelIds[0], name: 'baseline', createdAt: 1, parameters: 1 },
    ...{ scheme: { kind: 'sentence' as const }, architecture: SIZES.tiny },
    state: { step, tokens: 0, seconds: 0, losses: [], validations: [], stopped },
  };
  await library.save('models', model, {
    model: [bytesOf(`weights at ${step}`), new Uint8Array(), bytesOf('more')],
    checkpoint: stopped ? null : [bytesOf('moments')],
  });
  if (stopped) await library.save('studies', { ...study, status: 'finished' });
  return { library, study, model };
}

async function bundleOf(library: Library) {
  return concatBytes(await collect(writeBundle(library, await allRecords(library), LABEL)));
}

async function contents({ storage }: Library) {
  const records = [];
  for (const collection of COLLECTIONS)
    for (const { id, value, blobs } of await storage.list(collection)) {
      const chunks: Record<string, number[][]> = {};
      for (const blob of Object.keys(blobs))
        chunks[blob] = (await collect(storage.readChunks(collection, id, blob))).map((chunk) => [...chunk]);
      records.push({ collection, value, chunks });
    }
  return records;
}

const open = (bytes: Uint8Array) => openBundle(fileFromBytes('mine.segue', bytes));

function rewritten(bytes: Uint8Array, from: string, to: string) {
  const body = Buffer.from(
    Buffer.from(bytes.subarray(0, -32)).toString('latin1').replace(from, to),
    'latin1',
  );
  return concatBytes([body, sha256(body)]);
}

describe('a bundle', () => {
  it('carries records and chunks unchanged, and can be read in place', async () => {
    const { library, study } = await libraryWithStudy();
    expect(await studyRecords(library, study.id)).toEqual(await allRecords(library));
    const bundle = await open(await bundleOf(library));
    expect(bundle.card).toMatchObject({ ...LABEL, records: 4 });
    expect(await readTestDocuments(bundle.library, study.corpusId)).toEqual(
      await readTestDocuments(library, study.corpusId),
    );
    const other = tempLibrary();
    const { records } = await importBundle(other, bundle);
    expect(records.map(({ outcome }) => outcome)).toEqual(Array(4).fill('added'));
    expect(await contents(other)).toEqual(await contents(library));
  });

  it('is refused when cut short, extended, or altered anywhere', async () => {
    const bytes = await bundleOf((await libraryWithStudy()).library);
    for (let at = 0; at < bytes.length; at += at < 40 ? 1 : 97) {
      await expect(open(bytes.subarray(0, at))).rejects.toThrow(InputError);
      await expect(open(bytes.map((byte, i) => (i === at ? byte ^ 1 : byte)))).rejects.toThrow(InputError);
    }
    await expect(open(bytes.subarray(0, -1))).rejects.toThrow(
      'mine.segue: this bundle is cut short or altered',
    );
    await expect(open(concatBytes([bytes, bytesOf('\n')]))).rejects.toThrow('cut short or altered');
    await expect(open(bytesOf('source\ttarget'))).rejects.toThrow('not a Segue bundle');
  });

  it.each([
    ['segue-bundle 1', 'segue-bundle 2', 'format 2, from a newer Segue'],
    ['"collection":"models"', '"collection":"robots"', 'from a newer Segue (collection'],
    ['"status":"finished"', '"status":"archived"', 'from a newer Segue (status'],
    ['"records":4', '"records":5', 'a part is missing'],
    ['"records":4', '"records":3', 'more parts than it lists'],
  ])('is refused with %s as %s, even with a right checksum', async (from, to, message) => {
    const bytes = await bundleOf((await libraryWithStudy()).library);
    await expect(open(rewritten(bytes, from, to))).rejects.toThrow(message);
  });

  it('leaves nothing behind when the disk fills', async () => {
    const bundle = await open(await bundleOf((await libraryWithStudy()).library));
    const other = tempLibrary();
    const write = other.storage.write.bind(other.storage);
    vi.spyOn(other.storage, 'write').mockImplementation((collection, ...rest) =>
      collection === 'studies' ? Promise.reject(new Error('full')) : write(collection, ...rest),
    );
    await expect(importBundle(other, bundle)).rejects.toThrow('full');
    expect(await contents(other)).toEqual([]);
    expect(await other.storage.sweep()).toBe(0);
  });

  it('advances unfinished work, and never sets finished work back', async () => {
    const [done, begun] = [await libraryWithStudy(), await libraryWithStudy(40)];
    const [ahead, behind] = [
      await open(await bundleOf(done.library)),
      await open(await bundleOf(begun.library)),
    ];
    const before = await contents(done.library);
    await importBundle(done.library, behind);
    expect(await contents(done.library)).toEqual(before);

    await begun.library.storage.tryLock(studyLock(begun.study.id), () =>
      expect(importBundle(begun.library, ahead)).rejects.toThrow('Pause it first'),
    );
    const { records } = await importBundle(begun.library, ahead);
    expect(records.map(({ outcome }) => outcome)).toEqual(['kept', 'kept', 'advanced', 'advanced']);
    expect((await contents(begun.library)).slice(2)).toEqual(before.slice(2));
  });

  it('adds its systems to an evaluation that is here, which keeps its own', async () => {
    async function libraryWith(names: string[], output: string) {
      const library = tempLibrary();
      let evaluation: EvaluationRecord = {
        id: 'e',
        name: 'Week 3',
        createdAt: 1,
        setIds: [],
        systems: [],
        studyId: 's',
      };
      for (const name of names) {
        const system = { id: name, name, origin: { kind: 'files' as const, files: [] } };
        evaluation = await saveSystem(library, evaluation, system, {
          corpus: { translations: [output] },
          sets: {},
        });
      }
      return library;
    }
    const library = await libraryWith(['baseline', 'mine'], 'here');
    const bundle = await open(await bundleOf(await libraryWith(['baseline', 'hers', 'his'], 'there')));
    await library.storage.tryLock(studyLock('s'), () =>
      expect(importBundle(library, bundle)).rejects.toThrow('Pause it first'),
    );
    for (const outcome of ['advanced', 'kept'])
      expect((await importBundle(library, bundle)).records).toMatchObject([{ outcome }]);
    const outputs = [];
    for (const { id } of (await library.get('evaluations', 'e')).systems)
      outputs.push(`${id} ${(await readOutputs(library, 'e', id)).corpus?.translations}`);
    expect(outputs).toEqual(['baseline here', 'mine here', 'hers there', 'his there']);
  });

  it('is not finished if a record changes under it', async () => {
    const { library, model } = await libraryWithStudy(40);
    const pieces = writeBundle(library, [{ collection: 'models', id: model.id }], LABEL);
    for (let i = 0; i < 4; i++) await pieces.next();
    await library.save('models', { ...model, state: { ...model.state, step: 50 } });
    await expect(collect(pieces)).rejects.toThrow('changed while it was exported');
  });
});
