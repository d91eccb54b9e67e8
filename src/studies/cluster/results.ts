/** The folder that comes back from a cluster: its models, and its outputs and scores as an evaluation. */
import type { ImportedModels } from '../../models/open-model';
import { fileError } from '../../base/errors';
import { fingerprintOf } from '../../base/hash';
import { plural } from '../../base/wording';
import { countCandidates } from '../../corpus/contrastive';
import { fileFromBytes } from '../../formats/input-file';
import { splitLines } from '../../formats/lines';
import { readScores } from '../../formats/scores';
import { excerpt } from '../../formats/wording';
import { loadDictionaries, loadTokeniser } from '../../text/load-tokeniser';
import type { Tokeniser } from '../../text/tokeniser';
import { jsonBlob, type Library } from '../../library/library';
import type { Outputs, SystemOutputs } from '../../library/outputs';
import { groupScores } from '../../evaluation/outside/lines';
import type { EvaluationRecord, ModelRecord, RecordKey, SystemRecord } from '../../library/records';
import { saveCorpus, saveSet } from '../../library/stored/data';
import { storeImportedModel } from '../../models/stored';
import {
  MODEL_MANIFEST,
  modelManifestSchema,
  partName,
  readManifest,
  STUDY_MANIFEST,
  studyManifestSchema,
  type StudyManifest,
} from '../../models/sockeye/cluster-manifest';
import { folderError, readRequired, subfolder, type ModelFolder } from '../../models/weights/model-folder';
import { readSockeyeFolder, SOCKEYE_CONFIG } from '../../models/sockeye/read';
import { SockeyeTokens } from '../../models/sockeye/tokens';

interface TestedSystem {
  record: SystemRecord;
  outputs: SystemOutputs;
}

/** `irregular` counts the outputs that have the wrong number of separators. Each gives its last segment. */
async function readTranslations(
  folder: ModelFolder,
  path: string,
  separators: readonly number[],
  tokeniser: Tokeniser,
): Promise<{ translations: string[]; irregular: number }> {
  const lines = splitLines(new TextDecoder().decode(await readRequired(folder, path)));
  if (lines.length !== separators.length)
    throw folderError(
      folder,
      path,
      `it has ${plural(lines.length, 'line')}, and ${separators.length} were exported. Run test.sh again.`,
    );
  const { ids } = new SockeyeTokens(tokeniser);
  const { separator } = tokeniser.special;
  let irregular = 0;
  const translations = lines.map((line, index) => {
    const output = (line.match(/[^ ]+/g) ?? []).map((token) => {
      const id = ids.get(token);
      if (id !== undefined) return id;
      throw fileError(
        `${folder.name}/${path}`,
        index + 1,
        `${excerpt(token)} is not in the exported vocabulary.`,
      );
    });
    if (output.filter((id) => id === separator).length !== separators[index]) irregular++;
    return tokeniser.decode(output.slice(output.lastIndexOf(separator) + 1)).replace(/[\n\r]/g, ' ');
  });
  return { translations, irregular };
}

async function readSystem(
  results: ModelFolder,
  { sets }: StudyManifest,
  system: StudyManifest['systems'][number],
  notes: string[],
): Promise<TestedSystem> {
  const model = await readManifest(results, `models/${system.model}/${MODEL_MANIFEST}`, modelManifestSchema);
  await loadDictionaries(model.tokeniser);
  const tokeniser = loadTokeniser(model.tokeniser);
  const folder = subfolder(results, `outputs/${system.folder}`);
  const parts: Outputs[] = [];
  let irregular = 0;
  for (const [index, set] of [undefined, ...sets].entries()) {
    const read = await readTranslations(
      folder,
      `${partName(index)}.out`,
      system.separators[index] ?? [],
      tokeniser,
    );
    irregular += read.irregular;
    parts.push({ translations: read.translations });
    if (!set || countCandidates(set.items) === 0) continue;
    const path = `${partName(index)}.scores`;
    const file = fileFromBytes(`${folder.name}/${path}`, await readRequired(folder, path));
    parts[index].scores = groupScores(set, file.name, await readScores(file), false);
  }
  if (irregular > 0)
    notes.push(
      `${system.name}: ${plural(irregular, 'output')} had the wrong number of separators, and the last segment was kept.`,
    );
  return {
    record: {
      id: fingerprintOf(system.name),
      name: system.name,
      origin: { kind: 'files', files: [`Sockeye, outputs/${system.folder}`] },
    },
    outputs: { corpus: parts[0], sets: Object.fromEntries(sets.map(({ id }, i) => [id, parts[i + 1]])) },
  };
}

/** The test data is stored too, unless this is the library that it came from. */
async function storeEvaluation(
  library: Library,
  { name, corpus: { documents, ...corpus }, sets }: StudyManifest,
  systems: readonly TestedSystem[],
  willStore: (key: RecordKey) => Promise<boolean>,
): Promise<string> {
  const corpusId = (await library.find('corpora', corpus.id))?.id ?? fingerprintOf(['test split', corpus.id]);
  if (await willStore({ collection: 'corpora', id: corpusId }))
    await saveCorpus(library, { ...corpus, id: corpusId, name: `${corpus.name} (test split)` }, documents);
  for (const { name: setName, family, items, ...card } of sets)
    if (await willStore({ collection: 'sets', id: card.id }))
      await saveSet(library, card, { name: setName, family, items });

  const record: EvaluationRecord = {
    id: fingerprintOf([corpusId, systems]),
    name: `${name}, trained by Sockeye`,
    createdAt: Date.now(),
    corpusId,
    setIds: sets.map(({ id }) => id),
    systems: systems.map((system) => system.record),
  };
  const blobs = Object.fromEntries(systems.map((system) => [system.record.id, jsonBlob(system.outputs)]));
  if (await willStore({ collection: 'evaluations', id: record.id }))
    await library.save('evaluations', record, blobs);
  return record.id;
}

/** Takes whatever the cluster has finished. On a fault, it takes back all that it stored. */
export async function importClusterResults(library: Library, results: ModelFolder): Promise<ImportedModels> {
  const manifest = await readManifest(results, STUDY_MANIFEST, studyManifestSchema);
  const notes: string[] = [];
  const systems: TestedSystem[] = [];
  for (const system of manifest.systems) {
    if (await results.read(`outputs/${system.folder}/${partName(0)}.out`))
      systems.push(await readSystem(results, manifest, system, notes));
    else notes.push(`The system “${system.name}” has no outputs yet.`);
  }

  const stored: RecordKey[] = [];
  const willStore = async (key: RecordKey): Promise<boolean> =>
    !(await library.find(key.collection, key.id)) && stored.push(key) > 0;
  const earlier = new Set((await library.storage.list('models')).map(({ id }) => id));
  try {
    const models: ModelRecord[] = [];
    for (const name of manifest.models) {
      const folder = subfolder(results, `models/${name}`);
      if (!(await folder.read(SOCKEYE_CONFIG))) {
        notes.push(`The model ${name} is not trained yet.`);
        continue;
      }
      const model = await storeImportedModel(
        library,
        await readSockeyeFolder(folder),
        `Sockeye: ${manifest.name}`,
      );
      if (!earlier.has(model.id)) stored.push({ collection: 'models', id: model.id });
      models.push(model);
    }
    if (models.length + systems.length === 0)
      throw fileError(results.name, undefined, 'it holds no models or outputs yet. Run run.sh first.');
    const evaluationId =
      systems.length > 0 ? await storeEvaluation(library, manifest, systems, willStore) : undefined;
    return { models, evaluationId, notes };
  } catch (error) {
    for (const { collection, id } of stored) await library.storage.remove(collection, id);
    throw error;
  }
}
