/** Makes the models of a finished study ready-made: their files, and their records and figures in built.json. */
import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { FolderStorage } from '../src/library/folder/folder-storage';
import { Library } from '../src/library/library';
import { readyMadePath, type BuiltModel } from '../src/library/ready-made/catalogue';
import { readStoredModel } from '../src/models/stored';
import { knownTextOf, type KnownText } from '../src/library/ready-made/knowledge';
import type { StudyRecord } from '../src/library/records';
import { readDocuments } from '../src/library/stored/data';
import { writeHalfPrecision } from './half-precision';

const BUILT = 'src/library/ready-made/built.json';
const KNOWN_TEXT = 'src/library/ready-made/known-text.json';

interface StudyResults {
  testSets: Record<string, string>;
  testCorpus: { source: string; outputReference: string };
}

const readJson = async <T>(path: string): Promise<T> => JSON.parse(await readFile(path, 'utf8')) as T;

async function writeJson(path: string, value: unknown): Promise<void> {
  await writeFile(
    path,
    await format(JSON.stringify(value), { ...(await resolveConfig(path)), filepath: path }),
  );
}

async function recordKnownText(library: Library, { corpusId, recipe }: StudyRecord): Promise<void> {
  const { synthetic } = await library.get('corpora', corpusId);
  const sentences: string[] = [];
  for await (const { pairs } of readDocuments(library, corpusId, { split: 'train' }))
    sentences.push(...pairs.map(({ source }) => source));
  const known = await readJson<Record<string, KnownText>>(KNOWN_TEXT);
  await writeJson(KNOWN_TEXT, { ...known, [recipe.name]: knownTextOf(sentences, synthetic) });
}

function segue(args: string[], input?: string): string {
  return execFileSync(process.execPath, ['dist-cli/segue.js', ...args], { input, encoding: 'utf8' });
}

const segueJson = <T>(...args: string[]): T => JSON.parse(segue([...args, '--json'])) as T;

async function measure(model: string, out: string): Promise<BuiltModel['figures']> {
  const { testSets, testCorpus } = await readJson<StudyResults>(join(out, 'results.json'));
  const source = await readFile(testCorpus.source, 'utf8');
  const sourceLines = source.split('\n');
  const translations = segue(['translate', '--model', model], source)
    .split('\n')
    .filter((_, line) => sourceLines[line]);
  const output = join(out, 'published-output.txt');
  await writeFile(output, `${translations.join('\n')}\n`);
  const { bleu, chrf } = segueJson<Record<string, { score: number }>>(
    ...['score', '--hyp', output, '--ref', testCorpus.outputReference],
  );
  const contrastive = Object.entries(testSets).map(([set, path]) => {
    const result = segueJson<{ correct: number; total: number }>('contrastive', path, '--model', model);
    return { set, correct: result.correct, total: result.total };
  });
  const round = ({ score }: { score: number }): number => Number(score.toFixed(1));
  return { sentences: translations.length, bleu: round(bleu), chrf: round(chrf), contrastive };
}

/** `out` is the folder of `segue study`. Each model that it tests takes its name in the recipe as its id. */
export async function publish(out: string): Promise<void> {
  const library = new Library(new FolderStorage(join(out, 'library')));
  const study = (await library.list('studies')).find(({ status }) => status === 'finished');
  if (!study) throw new Error(`${out} holds no finished study.`);
  const built = await readJson<Record<string, BuiltModel>>(BUILT);

  for (const [index, { name: id }] of study.recipe.models.entries()) {
    if (!study.recipe.systems.some(({ model }) => model === id)) continue;
    const modelId = study.runs[0].modelIds[index];
    const { corpusId, state, ...trained } = await library.get('models', modelId);
    const { description, weights } = await readStoredModel(library, modelId);
    const { bytes, checksum } = await writeHalfPrecision({
      description: { ...description, name: id },
      weights,
    });
    const path = join('public', readyMadePath(id));
    await writeFile(path, bytes);
    built[id] = {
      record: { ...trained, id, name: id, state: { ...state, losses: [] } },
      bytes: bytes.length,
      checksum,
      figures: await measure(path, out),
    };
    console.log(id, JSON.stringify(built[id].figures));
  }
  await writeJson(BUILT, built);
  await recordKnownText(library, study);
}
