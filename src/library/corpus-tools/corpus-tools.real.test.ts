import { afterAll, expect, it } from 'vitest';
import { serveDataMirror } from '../../../testing/data-mirror';
import { realData } from '../../../testing/paths';
import { tempLibrary } from '../../../testing/temp';
import { openFiles } from '../../cli/input-files';
import { CATALOGUE } from '../../corpus/catalogue/entries';
import { OverlapFinder, overlapWarning, sentenceOfItem } from '../../corpus/overlap';
import { readContrastiveSets } from '../../formats/read-contrastive';
import { readSet } from '../stored/data';
import { createCorpusToolsApi } from './api';

const { origin, close } = await serveDataMirror();
afterAll(close);
const library = tempLibrary();
const tools = createCorpusToolsApi(library);

const SIZES = {
  diabla: [5748],
  bcontrast: [15_747],
  ntrex: [1997],
  discevalmt: [200, 200],
  'mt-geneval en-de': [598, 1100],
  'mt-geneval en-fr': [477, 1099],
  'mt-geneval en-es': [534, 1096],
  voita: [500, 1500, 2500],
};

it.each(CATALOGUE.flatMap(({ id, kind, pairs }) => pairs.map(({ languages }) => ({ id, kind, languages }))))(
  'downloads $id in $languages',
  async ({ id, kind, languages }) => {
    const ids = await tools.downloadData({ id, languages, origin });
    const records = await Promise.all(
      ids.map((stored) => library.get(kind === 'corpus' ? 'corpora' : 'sets', stored)),
    );
    const sizes = records.map((record) => record.pairs ?? record.items).sort((a, b) => a - b);
    expect(sizes).toEqual(SIZES[id] ?? SIZES[`${id} ${languages.source}-${languages.target}`]);
    expect(records[0].languages).toEqual(languages);
    if (id === 'voita')
      expect((await readSet(library, ids[0])).items.filter(({ source }) => / [,.]$/.test(source))).toEqual(
        [],
      );
  },
);

it('finds that SCAT and the English-French pronoun set overlap', async () => {
  const itemsIn = async (folder) =>
    (await readContrastiveSets(await openFiles([realData(`contrastive/${folder}`)]))).map((set) => set.items);
  const [pronouns] = await itemsIn('lcpt-en-fr');
  const scatTraining = (await itemsIn('scat')).find((items) => items.length === 11_471);
  const finder = new OverlapFinder(pronouns.map(sentenceOfItem));
  for (const { previous = '', ...pair } of scatTraining.map(sentenceOfItem))
    finder.addTraining({ id: '', pairs: [{ source: previous, target: '' }, pair] });
  const overlap = finder.finish();
  console.log(overlapWarning('the pronoun set', overlap));
  expect(overlap.sentences / overlap.total).toBeGreaterThan(0.5);
  expect(overlapWarning('the pronoun set', overlap)).toMatch('also occur in training');
});
